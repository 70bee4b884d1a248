import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const BOT = "github-actions[bot]";

/** A stand-in for the part of GitHub's API that keeps the comments of pull request 7 in o/r. */
export async function startGithub({ comments = [], fail = () => undefined, user, app, nextOrigin } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url, url);
    const sent = method === "GET" ? undefined : await json(request);
    requests.push({ method, pathname, authorization: headers.authorization });
    const reply = (status, body = {}, extra = {}) => response.writeHead(status, extra).end(JSON.stringify(body));
    const failure = fail(method);
    if (failure) return failure === "hang" || reply(failure);
    if (sent?.body?.length > 65_536) return reply(422);

    const route = `${method} ${pathname}`;
    if (route === "GET /user") return user ? reply(200, { login: user }) : reply(403);
    if (route === "POST /graphql") return reply(200, { data: { viewer: { login: app ?? BOT } } });
    if (route === "GET /repos/o/r/issues/7/comments") {
      const [size, page] = [Number(searchParams.get("per_page") ?? 30), Number(searchParams.get("page") ?? 1)];
      const link = `<${nextOrigin ?? url}${pathname}?per_page=${size}&page=${page + 1}>; rel="next"`;
      return reply(200, comments.slice((page - 1) * size, page * size), comments.length > page * size ? { link } : {});
    }
    if (route === "POST /repos/o/r/issues/7/comments") {
      comments.push({ id: comments.length + 1, user: { login: user ?? app ?? BOT }, body: sent.body });
      return reply(201, comments.at(-1));
    }
    const comment = comments.find(({ id }) => route === `PATCH /repos/o/r/issues/comments/${id}`);
    return comment ? reply(200, Object.assign(comment, sent)) : reply(404);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    comments,
    requests,
    writes: () => requests.filter((r) => r.method !== "GET" && r.pathname !== "/graphql").map((r) => r.method),
    close: () => server.close().closeAllConnections(),
  };
}
