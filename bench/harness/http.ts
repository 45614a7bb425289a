import { once } from "node:events";
import { connect } from "node:net";

export interface Answer {
  readonly status: number;
  readonly body: Buffer;
}

export interface Connection {
  /** One at a time. */
  send(method: string, path: string, body?: object): Promise<Answer>;
  close(): void;
}

/** A kept-alive connection to loopback. Node's own clients cost more than a server does, and would hide its cost. */
export async function openConnection(port: number): Promise<Connection> {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  await once(socket, "connect");
  let waiting: { resolve(answer: Answer): void; reject(error: Error): void } | undefined;
  let received: Buffer = Buffer.alloc(0);
  socket.on("error", (error) => waiting?.reject(error));
  socket.on("end", () => waiting?.reject(new Error("The server closed the connection.")));
  socket.on("data", (chunk: Buffer) => {
    received = received.length > 0 ? Buffer.concat([received, chunk]) : chunk;
    const headEnd = received.indexOf("\r\n\r\n");
    if (headEnd < 0) return;
    const head = received.toString("latin1", 0, headEnd);
    const body = received.subarray(headEnd + 4);
    if (body.length < Number(/content-length: (\d+)/i.exec(head)?.[1])) return;
    received = Buffer.alloc(0);
    waiting?.resolve({ status: Number(head.slice(9, 12)), body });
  });
  return {
    send: (method, path, body) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        const json = body ? JSON.stringify(body) : "";
        const head = `${method} ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: ${Buffer.byteLength(json)}`;
        socket.write(`${head}\r\n\r\n${json}`);
      }),
    close: () => socket.destroy(),
  };
}
