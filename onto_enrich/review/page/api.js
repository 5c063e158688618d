// Calls to the server that sent this page.

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The server's answer. Throws an Error with a message for the reviewer. */
export async function call(name, values = {}) {
  let response;
  try {
    response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Review-Token": token },
      body: JSON.stringify(values),
    });
  } catch {
    throw new Error("The server has stopped. Earlier decisions are saved: run “onto-enrich review” again to go on.");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
