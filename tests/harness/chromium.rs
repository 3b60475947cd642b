//! Headless Chromium, driven by its DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::Folder;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --remote-debugging-pipe --user-data-dir=profile";

pub(crate) struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    /// The page's errors, and the addresses that it asked for.
    pub(crate) errors: Vec<Value>,
    pub(crate) requests: Vec<String>,
}

impl Browser {
    /// Opens a page in the folder, in the `chromium` on the PATH or the browser in `CHROMIUM`.
    pub(crate) fn open(folder: &Folder, page: &str) -> Self {
        let is_root = folder.path("").metadata().unwrap().uid() == 0;
        let sandbox = if is_root { "--no-sandbox" } else { "" };
        let line = format!(
            r#"exec "${{CHROMIUM:-chromium}}" {FLAGS} {sandbox} 3<&0 4>&1 >/dev/null 2>&1"#
        );
        let mut process = folder
            .command("sh")
            .args(["-c", &line])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self {
            process,
            replies,
            session: Value::Null,
            errors: Vec::new(),
            requests: Vec::new(),
        };

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        browser.session = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": target["targetId"], "flatten": true }),
        )["sessionId"]
            .take();
        for domain in ["Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call(
            "Page.navigate",
            json!({ "url": format!("file://{}", folder.path(page).display()) }),
        );
        browser.wait_until("location.protocol == 'file:' && document.readyState == 'complete'");
        browser
    }

    pub(crate) fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": params });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert!(bytes.pop().is_some(), "Chromium did not start, or has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            match reply["method"].as_str() {
                Some("Runtime.exceptionThrown") => self.errors.push(reply),
                Some("Network.requestWillBeSent") => {
                    self.requests.push(reply["params"]["request"]["url"].to_string())
                }
                Some(_) => {}
                None => {
                    assert!(reply["error"].is_null(), "{method}: {reply}");
                    return reply["result"].take();
                }
            }
        }
    }

    pub(crate) fn eval(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }))["result"]["value"].take()
    }

    pub(crate) fn text(&mut self, id: &str) -> Value {
        self.eval(&format!("document.getElementById('{id}').textContent"))
    }

    /// Sets the size of the screen, and its theme.
    pub(crate) fn emulate(&mut self, width: u32, height: u32, theme: &str) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 700 });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call(
            "Emulation.setEmulatedMedia",
            json!({ "features": [{ "name": "prefers-color-scheme", "value": theme }] }),
        );
        self.wait_until(&format!("innerWidth == {width}"));
    }

    pub(crate) fn reload(&mut self) {
        self.eval("window.isOld = true; location.reload()");
        self.wait_until("!window.isOld && document.readyState == 'complete'");
    }

    #[track_caller]
    pub(crate) fn wait_until(&mut self, condition: &str) {
        let mut holds = || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.eval(condition) == true
        };
        assert!((0..3000).any(|_| holds()), "never came true: {condition}");
    }

    /// Clicks so far across an element, from 0 to 1.
    pub(crate) fn click(&mut self, id: &str, across: f64) {
        let place = format!(
            "(r => [r.x + r.width * {across}, r.y + r.height / \
             2])(document.getElementById('{id}').getBoundingClientRect())"
        );
        let at = self.eval(&place);
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 }),
            );
        }
    }

    /// Puts a finger down on the first point, moves it through the others, and lifts it.
    pub(crate) fn touch(&mut self, points: &[(f64, f64)]) {
        for (index, (x, y)) in points.iter().enumerate() {
            let kind = if index == 0 { "touchStart" } else { "touchMove" };
            let event = json!({ "type": kind, "touchPoints": [{ "x": x, "y": y }] });
            self.call("Input.dispatchTouchEvent", event);
        }
        self.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    pub(crate) fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            // Enter and Space press a button only if they come with their text.
            let text = match (kind, key) {
                ("keyDown", "Enter") => "\r",
                ("keyDown", " ") => " ",
                _ => "",
            };
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key, "text": text }));
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium closes when its pipe does, which `wait` sees to.
        let _ = self.process.wait();
    }
}
