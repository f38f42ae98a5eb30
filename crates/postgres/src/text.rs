//! Any string as PostgreSQL's `text`, which cannot hold NUL.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::postgres::{PgArgumentBuffer, PgHasArrayType, PgTypeInfo, PgValueRef};
use sqlx::{Decode, Encode, Postgres, Type};

/// It is stored with NUL as `\0`, and a backslash doubled.
pub struct Text<S = String>(pub S);

impl<S> Type<Postgres> for Text<S> {
    fn type_info() -> PgTypeInfo {
        <str as Type<Postgres>>::type_info()
    }
}

impl<S> PgHasArrayType for Text<S> {
    fn array_type_info() -> PgTypeInfo {
        String::array_type_info()
    }
}

impl<S: AsRef<str>> Encode<'_, Postgres> for Text<S> {
    fn encode_by_ref(&self, buffer: &mut PgArgumentBuffer) -> Result<IsNull, BoxDynError> {
        Encode::<Postgres>::encode(self.0.as_ref().replace('\\', r"\\").replace('\0', r"\0"), buffer)
    }
}

impl Decode<'_, Postgres> for Text {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        let parts: Vec<_> = value.as_str()?.split(r"\\").map(|part| part.replace(r"\0", "\0")).collect();
        Ok(Self(parts.join("\\")))
    }
}
