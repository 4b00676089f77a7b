import type { Diagnostic, Editor } from "../editor/editor";
import { PATIENCE_MS, send } from "./regions";

const PAUSE_MS = 600;

interface Reply {
  diagnostics?: Diagnostic[];
  error?: { code: string; message: string; hint: string; retryAfterMs?: number };
}

/** Returns a function to call after each edit. It shows the server's diagnostics once typing pauses. */
export function checker(editor: Editor): () => void {
  let timer: number | undefined;
  const schedule = (delay = PAUSE_MS): void => {
    clearTimeout(timer);
    timer = setTimeout(check, delay);
  };

  async function check(): Promise<void> {
    const code = editor.value();
    // If the server is out of reach or refuses the login, the page's poll says so.
    const { diagnostics, error }: Reply = await send("/team/check", PATIENCE_MS.save, new URLSearchParams({ code }))
      .then((response) => response.json())
      .catch(() => ({}));
    if (code !== editor.value()) return;
    if (error?.retryAfterMs) schedule(error.retryAfterMs);
    const tooLarge: Diagnostic[] = error?.code.endsWith("_too_large")
      ? [{ severity: "error", message: `${error.message} ${error.hint}` }]
      : [];
    editor.showDiagnostics(diagnostics ?? tooLarge);
  }
  return () => schedule();
}
