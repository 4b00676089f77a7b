import type { Diagnostic, Editor } from "../editor/editor";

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
    const headers = { "Accept-Language": document.documentElement.lang };
    // If the server is out of reach, saving will say so.
    const { diagnostics, error }: Reply = await fetch("/team/check", {
      method: "POST",
      body: new URLSearchParams({ code }),
      headers,
    })
      .then((response) => response.json())
      .catch(() => ({}));
    if (code !== editor.value()) return;
    if (error?.retryAfterMs) schedule(error.retryAfterMs);
    else if (error) editor.showDiagnostics([{ severity: "error", message: `${error.message} ${error.hint}` }]);
    else editor.showDiagnostics(diagnostics ?? []);
  }
  return () => schedule();
}
