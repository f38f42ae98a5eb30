mod bad_requests;
mod conversation;
mod display;
mod filters;
mod openai;
mod resolve;
mod server;
mod sessions;

const QUERY: &str = "/api/v2/conversation/query";
const RESOLVE: &str = "/api/v1/query/resolve";
