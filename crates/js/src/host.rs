//! What npm/src provides. None of it runs the application's code.

use glassmq_core::JmsError;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../src/host.ts').Host")]
    pub type Host;

    /// Begins a message. The next two add to it.
    #[wasm_bindgen(method)]
    pub fn message(
        this: &Host,
        consumer: u32,
        id: f64,
        body: &JsValue,
        destination: &JsValue,
        flags: u32,
        timestamp: f64,
    );
    #[wasm_bindgen(method)]
    pub fn header(this: &Host, header: u8, value: &JsValue);
    #[wasm_bindgen(method)]
    pub fn entry(this: &Host, in_body: bool, name: &JsValue, value_type: u8, value: &JsValue);

    #[wasm_bindgen(method)]
    pub fn read(this: &Host, value_type: u8, value: &JsValue);
    #[wasm_bindgen(method)]
    pub fn refuse(this: &Host, error: JsValue);
    #[wasm_bindgen(method)]
    pub fn returned(this: &Host, call: f64);
    #[wasm_bindgen(method)]
    pub fn failed(this: &Host, call: f64, error: JsValue);
    #[wasm_bindgen(method)]
    pub fn exception(this: &Host, connection: u32, error: JsValue);
}

#[wasm_bindgen(raw_module = "../src/errors.ts")]
extern "C" {
    #[wasm_bindgen(js_name = jmsError)]
    fn jms_error(name: &str, message: &str) -> JsValue;
    #[wasm_bindgen(js_name = storeError)]
    fn store_error(code: &str, message: &str) -> JsValue;
}

pub type Result<T = ()> = std::result::Result<T, Thrown>;

/// One of the library's error classes.
pub struct Thrown(JsValue);

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

impl From<JmsError> for Thrown {
    #[cold]
    fn from(error: JmsError) -> Self {
        Self(jms_error(error.kind.class_name(), &error.message))
    }
}

impl From<glassmq_idb::Error> for Thrown {
    fn from(error: glassmq_idb::Error) -> Self {
        use glassmq_idb::Error::*;
        let code = match error {
            Unavailable => "unavailable",
            Locked => "locked",
            TakenOver => "taken-over",
            Deleted => "deleted",
            Released => "released",
            Full => "full",
            Damaged(_) => "damaged",
            NewerVersion => "newer-version",
            Browser(_) => "browser",
        };
        Self(store_error(code, &error.to_string()))
    }
}
