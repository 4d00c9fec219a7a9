// A Linux desktop that nobody can see: Xvfb, Chromium and the Orca screen reader, whose speech goes to a log.
// Real key presses go in, and only what Orca says comes out.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { launchOptions } from "../../playwright.config.js";
import { sleep } from "../stage.js";

/** Orca has finished answering a key once it has been silent for this long. */
const SILENCE_MS = 700;
const LONGEST_WAIT_MS = 60_000;

/**
 * Configures Speech Dispatcher with one voice, which appends each utterance to the log as a line.
 * @param {string} folder
 * @param {string} log
 */
function configureSpeech(folder, log) {
  mkdirSync(path.join(folder, "modules"), { recursive: true });
  const voice = path.join(folder, "modules/log.conf");
  writeFileSync(voice, [
    `GenericExecuteSynth "printf '%s\\\\n' \\'$DATA\\' >> ${log}"`,
    'GenericLanguage "en" "en" "utf-8"',
    'GenericLanguage "en-us" "en" "utf-8"',
    'GenericLanguage "c" "en" "utf-8"',
    'GenericDelimiters "¶"',
    "GenericMaxChunkLength 5000",
    'AddVoice "en" "MALE1" "log"',
  ].join("\n") + "\n");
  writeFileSync(path.join(folder, "speechd.conf"), [
    'AudioOutputMethod "libao"',
    `AddModule "log" "sd_generic" "${voice}"`,
    "DefaultModule log",
  ].join("\n") + "\n");
}

/**
 * Opens `url` in a new profile, with Orca running.
 * @param {string} url
 * @param {string} log The file that gets everything that Orca says.
 */
export async function openDesktop(url, log) {
  const home = mkdtempSync(path.join(tmpdir(), "chefdash-orca-"));
  /** @type {NodeJS.ProcessEnv} */
  const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, LANG: "C.UTF-8", ACCESSIBILITY_ENABLED: "1" };
  /** @type {import("node:child_process").ChildProcess[]} */
  const started = [];
  process.on("exit", () => {
    // Each program leads a process group, so that whatever it has started ends with it.
    for (const { pid, exitCode } of started.reverse()) if (pid && exitCode === null) process.kill(-pid, "SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  process.on("SIGINT", () => process.exit(1));

  /**
   * @param {string} program
   * @param {string[]} options
   */
  function run(program, ...options) {
    const child = spawn(program, options, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    started.push(child);
    return child;
  }

  /** @param {ReturnType<typeof run>} child */
  const firstLine = async (child) => String(await once(child.stdout, "data")).trim();

  writeFileSync(log, "");
  // The machine may have no sound card, and Speech Dispatcher will not speak without somewhere to play.
  writeFileSync(path.join(home, ".libao"), "default_driver=null\n");
  configureSpeech(path.join(home, ".config/speech-dispatcher"), log);
  // A real voice stops reading the page at the first key. The log cannot be interrupted, so Orca is told not to begin.
  mkdirSync(path.join(home, ".local/share/orca"), { recursive: true });
  const profiles = { default: { profile: ["Default", "default"] } };
  const settings = { general: { sayAllOnLoad: false }, profiles, pronunciations: {}, keybindings: {} };
  writeFileSync(path.join(home, ".local/share/orca/user-settings.conf"), JSON.stringify(settings));
  env.DISPLAY = `:${await firstLine(run("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24"))}`;
  env.DBUS_SESSION_BUS_ADDRESS = await firstLine(run("dbus-daemon", "--session", "--nofork", "--print-address"));
  run("speech-dispatcher", "--run-single", "--timeout", "0");
  await sleep(1000);
  run("orca");

  /** How much of the log has been heard. */
  let heardLength = 0;
  const unheard = () => readFileSync(log, "utf8").slice(heardLength);

  /**
   * Waits until Orca has said something that matches and has fallen silent. Returns all that it said.
   * @param {RegExp} wanted
   */
  async function listen(wanted = /./) {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    let [speech, changedAt] = ["", Date.now()];
    while (!wanted.test(speech) || Date.now() - changedAt < SILENCE_MS) {
      if (Date.now() > deadline) throw new Error(`Orca did not say ${wanted}. It said:\n${speech}`);
      await sleep(25);
      const latest = unheard();
      if (latest !== speech) [speech, changedAt] = [latest, Date.now()];
    }
    heardLength += speech.length;
    return speech;
  }

  /** @param {string} key The key's name in X11, such as `Tab` or `shift+Tab`. */
  function press(key) {
    execFileSync("xdotool", ["key", key], { env });
  }

  await listen(/screen reader on/i);
  // The second flag hides the warning bar that the first one causes, which Tab would stop at.
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox", "--test-type"] : [];
  const offline = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const window = ["--force-renderer-accessibility", "--disable-gpu", "--window-position=0,0", "--window-size=1280,800"];
  run(launchOptions.executablePath ?? "chromium", ...asRoot, ...offline, ...window, `--user-data-dir=${home}/profile`, `--app=${url}`);
  // With no window manager, the keys go to the window that has been given the focus.
  execFileSync("xdotool", ["search", "--sync", "--onlyvisible", "--class", "chromium", "windowfocus"], { env });
  return { listen, press };
}
