mod concurrency;
mod failures;
mod history;
mod receipts;
mod sessions;
