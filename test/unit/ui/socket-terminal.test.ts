import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { type HostInfo, Link, PROTOCOL_VERSION, type ToHost } from "../../../src/host/protocol.ts";
import { SocketTerminal } from "../../../src/host/socket-terminal.ts";
import { tempFolder } from "../../support/folders.ts";

const INFO: HostInfo = { version: PROTOCOL_VERSION, id: "1", folder: "/", at: 0, state: "attached", sessions: [] };
const FRAME = "a".repeat(2 ** 20);

test("a client that does not read is kept until it is 16 MB behind, and then disconnected", async () => {
  const terminal = new SocketTerminal(() => INFO);
  const changed = () => new Promise((resolve) => terminal.clientChanged.subscribe(resolve));
  const path = join(tempFolder(), "s");
  const server = createServer().listen(path);
  const client = new Link<unknown, ToHost>(connect(path), () => expect.unreachable());
  onTestFinished(() => {
    client.socket.destroy();
    server.close();
  });
  client.socket.pause();
  client.send({ type: "attach", size: terminal.size, env: {} });
  const [socket] = await once(server, "connection");
  terminal.accept(socket);
  await changed();

  for (let count = 0; count < 15; count++) terminal.write(FRAME);
  expect(socket.destroyed).toBe(false);
  for (let count = 0; count < 500; count++) terminal.write(FRAME);
  expect(socket.writableLength).toBeLessThan(18 * FRAME.length);
  await changed();
  expect(terminal.attached).toBe(false);
});
