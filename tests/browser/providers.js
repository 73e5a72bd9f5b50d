// Fakes of the three providers on 127.0.0.1, which to a browser is another site than localhost.
// They are lenient: the strict ones are in tests/site/support/providers.rs.

import { once } from "node:events";
import { createServer } from "node:http";

const CONSENT = `<!doctype html><html lang="en"><title>Consent</title>
  <form method="post"><button>Allow</button><button formaction="?deny">Deny</button></form>`;

const PROFILES = {
  google: { sub: "110169484474386276334", name: "Google Mina" },
  kakao: { id: 4300000000, kakao_account: { profile: { nickname: "카카오 민아" } } },
  naver: { resultcode: "00", response: { id: "aB+/x=", nickname: "네이버 민아" } },
};

/** Starts the fakes, and restarts the site with every provider on. */
export async function withProviders(site) {
  let asked;
  const server = createServer((request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    const provider = Object.keys(PROFILES).find((name) => url.pathname.includes(name));
    const json = (body) => response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    if (!provider) return response.writeHead(404).end();
    if (url.pathname.endsWith("/token")) return json({ access_token: "token", token_type: "bearer" });
    if (!/auth(orize)?$/.test(url.pathname)) return json(PROFILES[provider]);
    if (request.method === "GET") {
      asked = url.searchParams;
      return response.setHeader("content-type", "text/html").end(CONSENT);
    }
    if (url.searchParams.has("state")) asked = url.searchParams;
    const answer = url.searchParams.has("deny") ? "error=access_denied" : "code=code";
    const location = `${asked.get("redirect_uri")}?${answer}&state=${asked.get("state")}`;
    response.writeHead(302, { location }).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  const keys = ["GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET", "KAKAO_REST_API_KEY", "NAVER_CLIENT_ID", "NAVER_CLIENT_SECRET"];
  await site.start({
    ...Object.fromEntries(keys.map((name) => [name, "key"])),
    TEST_PROVIDER_ORIGIN: `http://127.0.0.1:${server.address().port}`,
  });
}
