import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import spawn from "cross-spawn";
import type { Environment, Launch } from "../prompt/server.ts";

const IS_WINDOWS = process.platform === "win32";
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 1000;
const KEPT_OUTPUT = 16_384;

/**
 * Talks to a server in a process group of its own. The client's stock transport ends only the process that it
 * started, which leaves the real server running behind `npx`, `uvx` or a shell script.
 */
export class ProcessTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  /** The end of what the server wrote to its stderr. */
  log = "";
  /** The exit code or signal, if the server ended before it was asked to. */
  ending?: number | string;
  readonly #launch: Extract<Launch, { type: "stdio" }>;
  readonly #env: Environment;
  readonly #buffer = new ReadBuffer();
  #firstOutput = "";
  #child?: ChildProcessWithoutNullStreams;
  #closed?: Promise<unknown>;
  #closing?: Promise<void>;

  constructor(launch: Extract<Launch, { type: "stdio" }>, env: Environment) {
    this.#launch = launch;
    this.#env = env;
  }

  /** Text on stdout that is no message. Text that ran into a message, and so spoiled it, is preferred. */
  get stray(): string | undefined {
    const lines = this.#firstOutput.split("\n").filter((line) => /^\s*[^\s{]/.test(line));
    return (lines.find((line) => line.includes('"jsonrpc"'))?.split('{"')[0] ?? lines[0])?.trim();
  }

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.#launch;
    const child = spawn(command, args, {
      cwd,
      env: { ...this.#env, ...env },
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
    this.#child = child;
    for (const signal of STOP_SIGNALS) process.once(signal, this.#interrupt);
    this.#closed = new Promise((resolve) => child.once("close", resolve)).then(() => this.onclose?.());
    child.once("exit", (code, signal) => {
      if (!this.#closing) this.ending = code ?? String(signal);
      this.#signal("SIGKILL");
    });
    for (const emitter of [child, child.stdin]) emitter.on("error", (error: Error) => this.onerror?.(error));
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.log = (this.log + text).slice(-KEPT_OUTPUT);
    });
    await once(child, "spawn");
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop();
    return this.#closing;
  }

  #receive(chunk: Buffer): void {
    if (this.#firstOutput.length < KEPT_OUTPUT) this.#firstOutput += chunk.toString();
    for (let unread = [chunk]; ; unread = []) {
      try {
        for (const bytes of unread) this.#buffer.append(bytes);
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        // A log line in JSON is no message, and the answer may be right behind it.
        this.onerror?.(error as Error);
      }
    }
  }

  async #stop(): Promise<void> {
    this.#child?.stdin.end();
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      if (this.#child?.exitCode !== null || this.#child.signalCode) break;
      this.#signal(signal);
      await Promise.race([this.#closed, delay(GRACE_MS, undefined, { ref: false })]);
    }
    for (const signal of STOP_SIGNALS) process.off(signal, this.#interrupt);
    for (const pipe of this.#child?.stdio ?? []) pipe?.destroy();
  }

  #signal(signal: NodeJS.Signals): void {
    const pid = this.#child?.pid;
    if (pid === undefined) return;
    try {
      if (!IS_WINDOWS) process.kill(-pid, signal);
      else if (this.#child?.exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    } catch {
      // The group has already ended.
    }
  }

  /** Ctrl-C does not reach another process group, so end the server first and then let the signal take us. */
  readonly #interrupt = (signal: NodeJS.Signals): void => {
    this.#signal("SIGKILL");
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
}
