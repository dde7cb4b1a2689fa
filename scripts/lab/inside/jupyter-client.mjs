// Opens a terminal in JupyterLab and types a command, as its page does.
// Usage: jupyter-client.mjs URL TOKEN COMMAND
import { once } from "node:events";
import { untilServed } from "./wait.mjs";

const [url, token, command] = process.argv.slice(2);
await untilServed(url);
const response = await fetch(`${url}/api/terminals?token=${token}`, { method: "POST" });
const { name } = await response.json();
const socket = new WebSocket(`${url}/terminals/websocket/${name}?token=${token}`);
await once(socket, "message");
socket.send(JSON.stringify(["stdin", `${command}\r`]));
socket.close();
