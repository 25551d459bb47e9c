//! A worker has no `window`.
#![cfg(target_arch = "wasm32")]

use glassmq_idb::{Claim, Error, Store, delete};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

#[wasm_bindgen_test]
async fn a_worker_can_own_a_store() {
    let open = || Store::open("worker", Claim::IfFree, drop);
    let (store, _) = open().await.unwrap();
    assert_eq!(open().await.err(), Some(Error::Locked));
    store.set_document("clock", "5");
    store.close().await.unwrap();
    assert_eq!(open().await.unwrap().1.documents["clock"], "5");
    delete("worker").await.unwrap();
}
