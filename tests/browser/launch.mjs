// Starts the Chromium or the Firefox that is installed.
import { chromium, firefox } from "playwright-core";

export function launch(executablePath) {
  if (executablePath.includes("firefox")) return firefox.launch({ channel: "moz-firefox", executablePath });
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
