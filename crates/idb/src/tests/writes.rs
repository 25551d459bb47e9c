use fastrand::Rng;
use glassmq_core::Rows;
use js_sys::{Array, Reflect};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{Patch, begin_transaction, own};
use crate::samples::{acks, random_batch, rows_after, sends};
use crate::{Contents, Error, delete, read};

#[wasm_bindgen_test]
async fn rows_and_documents_are_there_after_reopening() {
    let store = own("reopen").await.store;
    store.write(&sends(1..10_000));
    store.set_document("场景", "<script>你好");
    store.set_document("gone", "soon");
    store.saved().await.unwrap();
    store.write(&acks(1..100));
    store.remove_document("gone");
    store.close().await.unwrap();

    let contents = own("reopen").await.contents;
    assert!(contents.rows == rows_after(&sends(100..10_000)));
    assert_eq!(contents.documents, [("场景".into(), "<script>你好".into())].into());
}

#[wasm_bindgen_test]
async fn the_store_always_holds_what_a_map_would() {
    let mut rng = Rng::with_seed(1);
    let mut model = Rows::new();
    for _ in 0..5 {
        let owner = own("model").await;
        assert!(owner.contents.rows == model);
        for _ in 0..30 {
            let batch = random_batch(&mut rng);
            batch.apply_to(&mut model);
            owner.store.write(&batch);
            match rng.u8(..12) {
                0 => {
                    model = rows_after(&random_batch(&mut rng));
                    owner.store.replace_rows(&model);
                }
                1..4 => begin_transaction().await,
                4..7 => {
                    owner.store.saved().await.unwrap();
                    assert!(read("model").await.unwrap().rows == model);
                }
                _ => {}
            }
        }
        owner.store.close().await.unwrap();
    }
}

#[wasm_bindgen_test]
async fn writes_behind_a_transaction_share_the_next_and_are_confirmed_on_complete() {
    let store = own("group").await.store;
    let log = Array::new();
    Reflect::set(&js_sys::global(), &"transactions".into(), &log).unwrap();
    let spy = "const it = original.apply(this, args);
        transactions.push(it.durability);
        it.addEventListener('complete', () => transactions.push('complete'));
        return it;";
    let _spy = Patch::method("IDBDatabase", "transaction", spy);

    store.write(&sends(0..1));
    let first = store.saved();
    for id in 1..50 {
        begin_transaction().await;
        store.write(&sends(id..id + 1));
    }
    assert_eq!(log.join(" "), "strict");
    first.await.unwrap();
    assert_eq!(log.slice(0, 2).join(" "), "strict complete");
    store.saved().await.unwrap();
    assert_eq!(log.join(" "), "strict complete strict complete");
}

#[wasm_bindgen_test]
async fn replacing_rows_keeps_documents() {
    let store = own("replace").await.store;
    store.write(&sends(1..500));
    store.set_document("scene", "{}");
    store.saved().await.unwrap();
    store.write(&sends(500..510));
    store.replace_rows(&rows_after(&sends(3..5)));
    store.write(&sends(5..6));
    store.saved().await.unwrap();

    let contents = read("replace").await.unwrap();
    assert_eq!(contents.rows, rows_after(&sends(3..6)));
    assert_eq!(contents.documents.len(), 1);
}

#[wasm_bindgen_test]
async fn release_lets_the_transaction_in_flight_land_and_no_other() {
    let owner = own("release").await;
    owner.store.write(&sends(1..2));
    let in_flight = owner.store.saved();
    begin_transaction().await;
    owner.store.write(&sends(2..3));
    let queued = owner.store.saved();
    owner.store.release();

    assert_eq!(in_flight.await, Ok(()));
    assert_eq!(queued.await, Err(Error::Released));
    assert_eq!(read("release").await.unwrap().rows, rows_after(&sends(1..2)));
    assert!(owner.stopped.await.is_err(), "on_stop is dropped without a call");
}

#[wasm_bindgen_test]
async fn reading_or_deleting_a_missing_store_creates_nothing() {
    delete("missing").await.unwrap();
    assert_eq!(read("missing").await, Ok(Contents::default()));
    let databases = js_sys::eval("indexedDB.databases().then((all) => all.some((it) => it.name === 'missing'))");
    assert_eq!(crate::browser::settled(&databases.unwrap().into()).await, false);
}
