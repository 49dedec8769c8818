//! Listening, and keeping out every other site and user: this runs programs.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use gabarito_message::{Locale, Localize, msg, shown_path, tr};
use serde_json::json;

use super::api::Workbench;
use super::browser::Redirect;
use super::folder::Folder;
use super::memory::Memory;
use crate::cli::Open;
use crate::fatal::Result;
use crate::{pages, terminal};

const MOST_REQUEST_BYTES: usize = 4 << 20;
/// Competitive Companion posts to each of these.
const COMPANION_PORTS: [u16; 5] = [10043, 10045, 27121, 6174, 4244];

struct Server {
    workbench: Workbench,
    secret: String,
    port: u16,
    locale: Locale,
    redirect: Redirect,
}

pub fn serve(arguments: &Open, locale: Locale) -> Result<()> {
    let folder = Folder::open(arguments.folder.as_deref().unwrap_or(Path::new(".")))?;
    let mut memory = Memory::read(&folder.root);
    let wanted = arguments.port.unwrap_or(0);
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let as_last_time = memory.port.filter(|_| wanted == 0).and_then(|port| bind(port).ok());
    let listener = as_last_time.map_or_else(|| bind(wanted), Ok).map_err(|error| {
        msg!(locale => "the port {wanted} cannot be used ({}); choose another with --port", "não foi possível usar a porta {wanted} ({}); escolha outra com --port", error.localize(locale))
    })?;
    let companion =
        COMPANION_PORTS.into_iter().find_map(|port| Some((port, TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok()?)));
    let mut random = [0; 16];
    getrandom::fill(&mut random)
        .map_err(|error| msg!("no secret could be made: {error}", "não foi possível criar um segredo: {error}"))?;
    let (secret, port) = (format!("{:032x}", u128::from_le_bytes(random)), listener.local_addr()?.port());
    memory.port = Some(port);
    let address = format!("http://127.0.0.1:{port}/{secret}/");
    terminal::print(&format!("{address}\n"))?;
    terminal::tell(&match &companion {
        Some((port, _)) => tr!(
            locale,
            "Competitive Companion can send problems to the port {port}.",
            "O Competitive Companion pode enviar problemas para a porta {port}."
        ),
        None => tr!(
            locale,
            "Competitive Companion's ports are all in use.",
            "As portas do Competitive Companion estão todas ocupadas."
        ),
    });
    terminal::tell(&tr!(
        locale,
        "Working in {}. Open the address above, and keep this window open; Ctrl-C ends it.",
        "Trabalhando em {}. Abra o endereço acima e deixe esta janela aberta; Ctrl-C encerra.",
        shown_path(&folder.shown)
    ));
    let redirect = Redirect::default();
    if !arguments.no_browser {
        // The address was printed, for when no browser starts.
        redirect.open_in_browser(&address).ok();
    }
    let server = Arc::new(Server { workbench: Workbench::new(folder, memory), secret, port, locale, redirect });
    let listening = |listener: TcpListener| {
        listener.set_nonblocking(true).and_then(|()| tokio::net::TcpListener::from_std(listener))
    };
    Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        if let Some((port, listener)) = companion {
            let server = Arc::clone(&server);
            tokio::spawn(
                axum::serve(
                    listening(listener)?,
                    Router::new().fallback(move |request| from_companion(server, port, request)),
                )
                .into_future(),
            );
        }
        axum::serve(listening(listener)?, Router::new().fallback(move |request| from_page(server, request))).await
    })?)
}

fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// A site whose name was pointed at this machine sends its own name.
fn is_local(host: Option<&str>, scheme: &str, port: u16) -> bool {
    ["127.0.0.1", "localhost"].iter().any(|name| host == Some(&format!("{scheme}{name}:{port}")))
}

/// The body of a JSON post. No site can send that type to another without asking first.
async fn posted(request: Request) -> std::result::Result<axum::body::Bytes, StatusCode> {
    if request.method() != Method::POST
        || !text(request.headers(), header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("application/json"))
    {
        return Err(StatusCode::BAD_REQUEST);
    }
    to_bytes(request.into_body(), MOST_REQUEST_BYTES).await.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)
}

async fn from_page(server: Arc<Server>, request: Request) -> std::result::Result<Response, StatusCode> {
    let (headers, uri) = (request.headers(), request.uri().clone());
    let (secret, route) = uri.path().trim_start_matches('/').split_once('/').unwrap_or_default();
    let origin = text(headers, header::ORIGIN);
    // Digests take the same time to compare, however much of a guess is right.
    let knows_secret =
        gabarito_runner::digest([secret.as_bytes()]) == gabarito_runner::digest([server.secret.as_bytes()]);
    if !knows_secret
        || !is_local(text(headers, header::HOST), "", server.port)
        || origin.is_some() && !is_local(origin, "http://", server.port)
    {
        return Err(StatusCode::FORBIDDEN);
    }
    server.redirect.remove();
    let locale = uri.query().and_then(|query| Locale::from_tag(query.split('&').next()?)).unwrap_or(server.locale);
    let (kind, body) = match route {
        "" => ("text/html; charset=utf-8", pages::workbench(&shown_path(&server.workbench.folder.shown), locale)),
        "api" => {
            let action = serde_json::from_slice(&posted(request).await?).map_err(|_| StatusCode::BAD_REQUEST)?;
            let done = tokio::task::spawn_blocking(move || server.workbench.act(action, locale))
                .await
                .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
            ("application/json", done.unwrap_or_else(|error| json!({"error": error.get(locale)})).to_string())
        }
        _ => return Err(StatusCode::NOT_FOUND),
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_FRAME_OPTIONS, "SAMEORIGIN"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, body).into_response())
}

/// This has no secret, so it only ever creates a problem's folder, and takes no page's word for one.
async fn from_companion(server: Arc<Server>, port: u16, request: Request) -> std::result::Result<(), StatusCode> {
    let is_extension =
        |origin: &str| ["chrome-extension://", "moz-extension://"].iter().any(|scheme| origin.starts_with(scheme));
    if !is_local(text(request.headers(), header::HOST), "", port)
        || !text(request.headers(), header::ORIGIN).is_none_or(is_extension)
    {
        return Err(StatusCode::FORBIDDEN);
    }
    let body = posted(request).await?;
    let received = tokio::task::spawn_blocking(move || {
        let received = server.workbench.receive(&String::from_utf8_lossy(&body), server.locale);
        received.inspect_err(|error| terminal::warn(server.locale, error.get(server.locale)))
    });
    received.await.ok().and_then(std::result::Result::ok).ok_or(StatusCode::BAD_REQUEST)
}
