use std::pin::{Pin, pin};
use std::task::Poll;

use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{Patch, open, own};
use crate::browser::after;
use crate::samples::{rows_after, sends};
use crate::{Claim, Error, read};

fn without_web_locks() -> Patch {
    Patch::new(&["Navigator", "prototype"], "locks", &JsValue::UNDEFINED)
}

/// Runs a future for longer than a roll call takes, and expects it to be unfinished.
async fn assert_stands_by(mut standby: Pin<&mut impl Future>) {
    let timer = after(900);
    let mut time_up = pin!(timer.fired());
    std::future::poll_fn(|context| -> Poll<_> {
        assert!(standby.as_mut().poll(context).is_pending());
        time_up.as_mut().poll(context)
    })
    .await;
}

async fn second_owner_is_refused_then_stands_by(name: &str) {
    let first = own(name).await.store;
    assert_eq!(open(name, Claim::IfFree).await.err(), Some(Error::Locked));
    assert_stands_by(pin!(open(name, Claim::Wait))).await;

    // The standby above gave up, so it must not be ahead of this one.
    let mut standby = pin!(open(name, Claim::Wait));
    assert_stands_by(standby.as_mut()).await;
    first.write(&sends(1..4));
    first.saved().await.unwrap();
    drop(first);
    let second = standby.await.unwrap();
    assert_eq!(second.contents.rows, rows_after(&sends(1..4)));

    second.store.close().await.unwrap();
    own(name).await;
}

async fn taking_over_stops_the_owner(name: &str) {
    let first = own(name).await;
    let second = open(name, Claim::TakeOver).await.unwrap();
    assert_eq!(first.stopped.await, Ok(Error::TakenOver));
    first.store.write(&sends(1..2));
    assert_eq!(first.store.saved().await, Err(Error::TakenOver));

    drop(first.store);
    assert_eq!(open(name, Claim::IfFree).await.err(), Some(Error::Locked));
    second.store.write(&sends(2..3));
    second.store.saved().await.unwrap();
    assert_eq!(read(name).await.unwrap().rows, rows_after(&sends(2..3)));
}

#[wasm_bindgen_test]
async fn owners_take_turns() {
    second_owner_is_refused_then_stands_by("turns").await;
    taking_over_stops_the_owner("take over").await;
}

#[wasm_bindgen_test]
async fn owners_take_turns_without_web_locks() {
    let _plain_http = without_web_locks();
    second_owner_is_refused_then_stands_by("http turns").await;
    taking_over_stops_the_owner("http take over").await;
}

#[wasm_bindgen_test]
async fn an_owner_that_never_hears_of_its_successor_still_cannot_write() {
    let deaf = own("epoch").await;
    let _other_kind_of_lock = without_web_locks();
    let _successor = open("epoch", Claim::TakeOver).await.unwrap();

    deaf.store.write(&sends(1..2));
    deaf.store.set_document("scene", "stale");
    assert_eq!(deaf.store.saved().await, Err(Error::TakenOver));
    assert_eq!(deaf.stopped.await, Ok(Error::TakenOver));
    assert_eq!(read("epoch").await, Ok(Default::default()));
}
