// Reads [route, body in hexadecimal] from each line, and writes [status, body].

import { createInterface } from "node:readline";
import { load } from "lightsout";

const { call } = await load();
for await (const line of createInterface(process.stdin)) {
  const [route, hex] = JSON.parse(line);
  const { status, body } = await call(route, Buffer.from(hex, "hex"));
  console.log(JSON.stringify([status, body]));
}
