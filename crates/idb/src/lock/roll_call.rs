//! A stand-in for a Web Lock. A newcomer posts `null` on a channel, and a living owner answers with its epoch.
//! An owner that is too busy to answer loses the store, which the epoch makes safe.

use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, MessageEvent};

use super::Claim;
use crate::browser::{Signal, after};
use crate::database::Epoch;
use crate::{Error, Result};

const PATIENCE_MILLIS: u32 = 500;
const PAUSE_MILLIS: u32 = 250;

pub struct RollCall {
    pub ended: Signal,
    channel: BroadcastChannel,
    listener: Option<Closure<dyn Fn(MessageEvent)>>,
}

impl RollCall {
    pub async fn acquire(name: &str, claim: Claim) -> Result<Self> {
        let mut roll_call = Self { ended: Signal::new(), channel: BroadcastChannel::new(name)?, listener: None };
        while claim != Claim::TakeOver && roll_call.owner_answers().await? {
            if claim == Claim::IfFree {
                return Err(Error::Locked);
            }
            after(PAUSE_MILLIS).fired().await;
        }
        Ok(roll_call)
    }

    /// Tells an earlier owner that it has been replaced, and answers newcomers from now on.
    pub fn answer_as(&mut self, epoch: Epoch) {
        let (channel, ended, epoch) = (self.channel.clone(), self.ended.clone(), epoch as f64);
        let hear = move |other_epoch: Option<f64>| match other_epoch {
            Some(other) if other > epoch => ended.fire(&JsValue::UNDEFINED),
            Some(other) if other == epoch => {}
            // Posting a number fails only on a closed channel, which hears nothing.
            _ => drop(channel.post_message(&epoch.into())),
        };
        hear(None);
        self.listen(Box::new(hear));
    }

    async fn owner_answers(&mut self) -> Result<bool> {
        let outcome = after(PATIENCE_MILLIS);
        let answered = outcome.clone();
        self.listen(Box::new(move |epoch| {
            if epoch.is_some() {
                answered.fire(&JsValue::TRUE);
            }
        }));
        self.channel.post_message(&JsValue::NULL)?;
        Ok(outcome.fired().await.is_truthy())
    }

    fn listen(&mut self, hear: Box<dyn Fn(Option<f64>)>) {
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| hear(event.data().as_f64()));
        self.channel.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        self.listener = Some(listener);
    }
}

impl Drop for RollCall {
    fn drop(&mut self) {
        self.channel.set_onmessage(None);
        self.channel.close();
        self.ended.fire(&JsValue::UNDEFINED);
    }
}
