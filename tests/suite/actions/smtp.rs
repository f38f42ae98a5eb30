//! Against mailpit, a real mail server, and against one that stops answering.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::{act, ends, prepare_for, serve, serve_in};
use crate::harness::Sandbox;

struct Mailpit {
    process: Child,
    smtp_port: u16,
    web_port: u16,
}

impl Mailpit {
    fn start(folder: &Sandbox, options: &str) -> Self {
        let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [smtp_port, web_port] = free.map(|listener| listener.local_addr().unwrap().port());
        let arguments = format!(
            "--smtp 127.0.0.1:{smtp_port} --listen 127.0.0.1:{web_port} --database mail.db \
             --disable-version-check --smtp-disable-rdns --smtp-strict-rfc-headers {options}"
        );
        let mut command = Command::new("mailpit");
        command.args(arguments.split_whitespace()).current_dir(folder.path()).stdout(Stdio::null());
        let mut mailpit = Self { process: command.spawn().expect("mailpit is not on PATH"), smtp_port, web_port };
        while [smtp_port, web_port].iter().any(|port| TcpStream::connect(("127.0.0.1", *port)).is_err()) {
            assert!(mailpit.process.try_wait().unwrap().is_none(), "mailpit did not start");
            thread::sleep(Duration::from_millis(20));
        }
        mailpit
    }

    fn get(&self, path: &str) -> String {
        let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let response = client.get(format!("http://127.0.0.1:{}/api/v1/{path}", self.web_port)).call();
        response.unwrap().into_body().read_to_string().unwrap()
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path)).unwrap()
    }
}

impl Drop for Mailpit {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn settings(url: &str) -> String {
    format!(
        "email_dispatcher = 'smtp'\nmeeting_dispatcher = 'smtp'\nsender_address = 'zoe@example.com'\nsmtp_url = '{url}'"
    )
}

#[test]
#[ignore = "needs mailpit; `just test-all` installs it"]
fn emails_and_invitations_arrive_as_previewed() {
    let folder = Sandbox::new();
    let mailpit = Mailpit::start(&folder, "--smtp-allowed-recipients ^(alder|cedar)@");
    let server = serve(&settings(&format!("smtp://127.0.0.1:{}", mailpit.smtp_port)));
    let email = prepare_for(&server, "email", "C3");
    assert_eq!(mailpit.json("messages")["total"], 0);
    ends(&server, "send it", "dispatched", "");
    let mail = mailpit.json("message/latest");
    assert_eq!(mail["To"], json!([{"Name": "Cedar \"Café\" Bcc: spy@example.com", "Address": "cedar@example.com"}]));
    assert_eq!([&mail["Bcc"], &mail["Subject"]], [&json!([]), &email["subject"]]);
    assert_eq!(mail["Text"].as_str().unwrap().replace("\r\n", "\n").trim_end(), email["body"]);

    act(&server, "schedule a review with Alder Joinery on Friday at 3pm");
    ends(&server, "send it", "dispatched", "");
    let raw = mailpit.get("message/latest/raw");
    assert!(raw.contains("text/calendar; method=REQUEST") && raw.contains("DTSTART:20260313T140000Z"), "{raw}");

    prepare_for(&server, "email", "C2");
    ends(&server, "send it", "failed", "no e-mail address is known for Bärbel's Bakery");
    act(&server, "send it to nobody@example.com");
    ends(&server, "send it", "failed", "the mail server refused it");
    assert_eq!(mailpit.json("messages")["total"], 2);
}

#[test]
#[ignore = "needs mailpit and openssl; `just test-all` installs mailpit"]
fn a_password_goes_only_to_a_trusted_server() {
    let folder = Sandbox::new().file("users", "zoe:p@ss");
    let certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
                   -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    let made = Command::new("openssl").args(certify.split_whitespace()).current_dir(folder.path()).output();
    assert!(made.unwrap().status.success());
    for (scheme, query, option) in
        [("smtp", "?tls=required", "--smtp-require-starttls"), ("smtps", "", "--smtp-require-tls")]
    {
        let options = format!("--smtp-tls-cert cert.pem --smtp-tls-key key.pem --smtp-auth-file users {option}");
        let mailpit = Mailpit::start(&folder, &options);
        for (password, is_trusted, state, cause) in [
            ("p%40ss", false, "failed", "certificate"),
            ("wrong", true, "failed", "535"),
            ("p%40ss", true, "dispatched", ""),
        ] {
            let url = format!("{scheme}://zoe:{password}@127.0.0.1:{}{query}", mailpit.smtp_port);
            let mut sandbox = Sandbox::new().file("segue.toml", settings(&url));
            if is_trusted {
                sandbox = sandbox.variable("SSL_CERT_FILE", folder.path().join("cert.pem").to_str().unwrap());
            }
            let server = serve_in(sandbox);
            prepare_for(&server, "email", "C1");
            ends(&server, "send it", state, cause);
        }
    }
}

#[test]
fn a_server_that_hangs_up_after_the_message_leaves_it_unknown() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = serve(&settings(&format!("smtp://{}", listener.local_addr().unwrap())));
    thread::spawn(move || {
        drop(listener.accept());
        let (mut stream, _) = listener.accept().unwrap();
        let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
        for reply in ["220 ready", "250 hello", "250 sender", "250 recipient", "354 go on"] {
            write!(stream, "{reply}\r\n").unwrap();
            lines.next();
        }
        lines.find(|line| line == ".")
    });
    prepare_for(&server, "email", "C1");
    ends(&server, "send it", "failed", "could not be used");
    ends(&server, "send it", "unknown", "stopped answering");
}
