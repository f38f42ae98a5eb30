//! A thread that owns a model, so that inference never runs on the async runtime.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread;

use segue_ports::ModelError;
use tokio::sync::oneshot;

/// More than this is refused, since a late answer is worth less than one without the model.
const MOST_WAITING: usize = 64;

type Job<M> = Box<dyn FnOnce(&M) + Send>;

/// Runs one job at a time; the runtime spreads each over the cores. The thread ends when this is dropped.
pub struct Worker<M> {
    jobs: SyncSender<Job<M>>,
}

impl<M: 'static> Worker<M> {
    /// `load` runs when the first job comes. If it gives nothing, that job and all later ones are unavailable.
    pub fn new(load: impl FnOnce() -> Option<M> + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::sync_channel::<Job<M>>(MOST_WAITING);
        // A thread that cannot start drops the queue, just as one that ends does.
        let _detached = thread::Builder::new().name("segue-model".to_owned()).spawn(move || {
            let (first, model) = (queue.recv().ok()?, load()?);
            // A job that panics fails alone.
            [first].into_iter().chain(queue).for_each(|job| _ = catch_unwind(AssertUnwindSafe(|| job(&model))));
            Some(())
        });
        Self { jobs }
    }

    /// Has the model loaded now, and not by the first job.
    pub fn wake(&self) {
        self.jobs.try_send(Box::new(|_| {})).ok();
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce(&M) -> T + Send + 'static) -> Result<T, ModelError> {
        let (reply, answer) = oneshot::channel();
        let unless_abandoned = move |model: &M| {
            if !reply.is_closed() {
                reply.send(job(model)).ok();
            }
        };
        self.jobs.try_send(Box::new(unless_abandoned)).map_err(|refusal| match refusal {
            TrySendError::Full(_) => ModelError::Busy,
            TrySendError::Disconnected(_) => ModelError::Unavailable,
        })?;
        answer.await.map_err(|_| ModelError::Unavailable)
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Poll, Waker};

    use super::*;

    #[tokio::test]
    async fn a_model_that_does_not_load_is_unavailable_from_then_on() {
        let worker = Worker::<u8>::new(|| None);
        for _ in 0..2 {
            assert_eq!(worker.run(|model| *model).await, Err(ModelError::Unavailable));
        }
    }

    #[tokio::test]
    async fn overload_is_refused_and_the_rest_is_served() {
        let (release, held) = mpsc::channel();
        let worker = Worker::new(move || held.recv().ok());
        let mut calls: Vec<_> = (0..MOST_WAITING + 2).map(|_| Box::pin(worker.run(|model: &u8| *model))).collect();
        calls.retain_mut(|call| match call.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(refused) => refused != Err(ModelError::Busy),
            Poll::Pending => true,
        });
        // The thread may have taken the first job off the queue.
        assert!((MOST_WAITING..=MOST_WAITING + 1).contains(&calls.len()));
        release.send(7).unwrap();
        for call in calls {
            assert_eq!(call.await, Ok(7));
        }
    }
}
