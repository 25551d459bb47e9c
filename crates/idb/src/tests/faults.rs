use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::IdbDatabase;

use super::{Patch, begin_transaction, open, own};
use crate::database::factory;
use crate::samples::{acks, rows_after, sends};
use crate::transaction::{Request, Transaction};
use crate::{Claim, Contents, Error, delete, read};

async fn open_raw(name: &str, version: u32) -> IdbDatabase {
    Request::new(factory().unwrap().open_with_u32(name, version).unwrap().into()).result().await.unwrap().into()
}

async fn assert_refused(name: &str, error: Error) {
    // Twice, since a refusal must free the lock.
    for _ in 0..2 {
        assert_eq!(open(name, Claim::IfFree).await.err(), Some(error.clone()));
    }
    assert_eq!(read(name).await, Err(error));
}

#[wasm_bindgen_test]
async fn after_a_transaction_aborts_nothing_of_it_or_behind_it_lands() {
    let owner = own("abort").await;
    owner.store.write(&sends(1..300));
    owner.store.saved().await.unwrap();

    // Adding a record that exists fails later, and aborts the transaction as the quota does.
    let patch = Patch::method("IDBObjectStore", "put", "return this.add(...args)");
    owner.store.write(&acks(1..200));
    owner.store.set_document("clock", "1");
    let failed = owner.store.saved();
    begin_transaction().await;
    drop(patch);
    owner.store.write(&sends(300..301));

    let error = owner.store.saved().await.unwrap_err();
    assert!(matches!(&error, Error::Browser(words) if words.contains("ConstraintError")), "{error}");
    assert_eq!(failed.await, Err(error.clone()));
    assert_eq!(owner.stopped.await, Ok(error));
    assert!(own("abort").await.contents == Contents { rows: rows_after(&sends(1..300)), ..Contents::default() });
}

#[wasm_bindgen_test]
async fn a_request_that_throws_undoes_those_before_it() {
    let store = own("throw").await.store;
    let full = "if (this.name === 'documents') throw new DOMException('', 'QuotaExceededError');
        return original.apply(this, args);";
    let _patch = Patch::method("IDBObjectStore", "put", full);
    store.write(&sends(1..3));
    store.set_document("clock", "1");
    assert_eq!(store.saved().await, Err(Error::Full));
    assert_eq!(read("throw").await, Ok(Contents::default()));
}

#[wasm_bindgen_test]
async fn a_full_store_opens_and_drains_but_does_not_grow() {
    let owner = own("full").await;
    owner.store.write(&sends(0..20_000));
    owner.store.close().await.unwrap();

    // A quota that allows no put while the ballast is there, and no ballast after that.
    let no_room = "if (args[1] === 'ballast' || !globalThis.freed) throw new DOMException('', 'QuotaExceededError');
        return original.apply(this, args);";
    let quota = Patch::method("IDBObjectStore", "put", no_room);
    let watch = "globalThis.freed ||= args[0] === 'ballast'; return original.apply(this, args);";
    let _watch = Patch::method("IDBObjectStore", "delete", watch);
    let owner = own("full").await;
    owner.store.write(&acks(0..5));
    owner.store.saved().await.unwrap();
    owner.store.write(&sends(20_000..20_001));
    assert_eq!(owner.stopped.await, Ok(Error::Full));

    drop(quota);
    let owner = own("full").await;
    assert!(owner.contents.rows == rows_after(&sends(5..20_000)));
    owner.store.write(&sends(20_000..20_001));
    owner.store.close().await.unwrap();
}

#[wasm_bindgen_test]
async fn a_damaged_store_is_refused_and_left_as_it_is() {
    let garbage = JsValue::from(Uint8Array::from(&b"\x01garbage"[..]));
    for (object_store, key, value, part) in [
        ("records", JsValue::from(1), garbage.clone(), "records/1"),
        ("records", 9.into(), "text".into(), "records/9"),
        ("records", "key".into(), garbage, "records/key"),
        ("documents", "scene".into(), 5.into(), "documents/scene"),
    ] {
        let store = own(part).await.store;
        store.write(&sends(1..3));
        store.close().await.unwrap();
        let raw = open_raw(part, 1).await;
        let transaction = Transaction::writing(&raw, &[object_store]).unwrap();
        transaction.store(object_store).unwrap().put_with_key(&value, &key).unwrap();
        transaction.completed().await.unwrap();

        assert_refused(part, Error::Damaged(part.into())).await;
        let meta = Transaction::reading(&raw, &["meta"]).unwrap();
        let epoch = Request::new(meta.store("meta").unwrap().get(&"epoch".into()).unwrap());
        assert_eq!(epoch.result().await.unwrap(), 1, "not even the epoch was written");
    }
}

#[wasm_bindgen_test]
async fn someone_elses_database_is_refused() {
    open_raw("foreign", 1).await.close();
    assert_refused("foreign", Error::Damaged("its object stores".into())).await;
}

#[wasm_bindgen_test]
async fn an_upgrade_stops_the_owner_and_the_newer_store_is_refused() {
    let owner = own("upgrade").await;
    open_raw("upgrade", 2).await.close();
    assert_eq!(owner.stopped.await, Ok(Error::NewerVersion));
    assert_refused("upgrade", Error::NewerVersion).await;
}

#[wasm_bindgen_test]
async fn deleting_stops_the_owner_and_the_store_can_start_again() {
    let owner = own("delete").await;
    owner.store.write(&sends(1..3));
    owner.store.saved().await.unwrap();
    delete("delete").await.unwrap();
    assert_eq!(owner.stopped.await, Ok(Error::Deleted));
    owner.store.write(&sends(3..4));
    assert_eq!(owner.store.saved().await, Err(Error::Deleted));
    assert_eq!(own("delete").await.contents, Contents::default());
}

#[wasm_bindgen_test]
async fn missing_or_forbidden_indexeddb_is_unavailable() {
    let missing = Patch::new(&[], "indexedDB", &JsValue::UNDEFINED);
    assert_refused("unavailable", Error::Unavailable).await;
    drop(missing);
    let _sandboxed = Patch::method("IDBFactory", "open", "throw new DOMException('', 'SecurityError')");
    assert_refused("unavailable", Error::Unavailable).await;
}
