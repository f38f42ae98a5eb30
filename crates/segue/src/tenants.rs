//! An engine for each scope, over a view of the data that holds nothing outside it.

use std::collections::HashMap;
use std::sync::Arc;

use segue_core::Query;
use segue_engine::Engine;
use tokio::sync::OnceCell;

use crate::access::Access;
use crate::data::{Loaded, View};
use crate::{Error, ErrorCode};

/// An engine, and the number of records that it has in each class.
#[derive(Clone)]
pub(crate) struct Sight {
    pub engine: Arc<Engine>,
    pub rows: Arc<[usize]>,
}

pub(crate) struct Tenants {
    pub whole: Sight,
    loaded: Loaded,
    by_owner: HashMap<String, Tenant>,
}

struct Tenant {
    visible: Vec<Query>,
    /// Made on first use, so that start-up does not grow with the number of tenants.
    sight: OnceCell<Sight>,
}

impl Tenants {
    pub fn new(whole: Sight, loaded: Loaded, access: &Access) -> Result<Self, String> {
        let mut by_owner = HashMap::new();
        for (owner, scope) in &access.scopes {
            let visible = scope.visible(whole.engine.domain().schema());
            let visible =
                visible.map_err(|problem| format!("the scope of \"{owner}\" cannot be applied: {problem}"))?;
            by_owner.insert(owner.clone(), Tenant { visible, sight: OnceCell::new() });
        }
        Ok(Self { whole, loaded, by_owner })
    }

    /// Whether the owner's scope leaves out some of this class's records.
    pub fn limits(&self, owner: &str, class: &segue_core::Class) -> bool {
        self.by_owner.get(owner).is_some_and(|tenant| tenant.visible.iter().any(|query| query.class == class.name))
    }

    pub async fn sight_of(self: &Arc<Self>, owner: &str) -> Result<Sight, Error> {
        match self.by_owner.get(owner).map(|tenant| tenant.sight.get()) {
            None => Ok(self.whole.clone()),
            Some(Some(sight)) => Ok(sight.clone()),
            // In a task of its own, so that a request that times out does not throw the work away.
            Some(None) => tokio::spawn(Arc::clone(self).first_sight(owner.to_owned()))
                .await
                .map_err(|error| Error::new(ErrorCode::Internal, error))?,
        }
    }

    async fn first_sight(self: Arc<Self>, owner: String) -> Result<Sight, Error> {
        let Tenant { visible, sight } = &self.by_owner[&owner];
        let look = || async {
            let View { domain, records, rows } = self.loaded.view(visible).await?;
            Ok(Sight { engine: Arc::new(self.whole.engine.over(domain, records)), rows })
        };
        sight.get_or_try_init(look).await.cloned()
    }
}
