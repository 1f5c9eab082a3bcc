// Colyseus doing the least that a card server could: for each move, one view to each of four seats.
// It checks nothing, builds nothing and saves nothing. The views come as lines on standard input.

import { text } from "node:stream/consumers";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [port, mode] = process.argv.slice(2);
const encoded = mode === "encoded";
const lines = (await text(process.stdin)).split("\n");
const views = lines.map((line) => (encoded ? Buffer.from(line) : JSON.parse(line)));
let sent = 0;

class Table extends Room {
  maxClients = 4;

  onCreate() {
    this.setPatchRate(null); // There is no synchronised state, so its timer would be waste.
    this.onMessage("move", () => {
      for (const client of this.clients) {
        const view = views[sent++ % views.length];
        if (encoded) client.sendBytes("state", view);
        else client.send("state", view);
      }
    });
  }
}

const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("table", Table);
await server.listen(Number(port), "127.0.0.1");
console.log("ready");
