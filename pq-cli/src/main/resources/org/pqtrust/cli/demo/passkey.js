// Takes the demo identity provider's options to the browser's authenticators, and posts what they answer.
const form = document.forms[0];
const statusLine = document.getElementById("passkey-status");
const explanations = {
  NotAllowedError: "You cancelled, the time ran out, or this browser has no passkey for the demo yet.",
  InvalidStateError: "This browser has a passkey for that name already, so log in with it.",
};
let busy = false;

async function ceremony(kind, run) {
  // The second click of a double click would replace the challenge that the first one is answering.
  if (busy) return;
  busy = true;
  try {
    const reply = await fetch(`/passkey/${kind}`, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    if (reply.redirected) {
      // The identity provider has sent a page that explains why there are no options.
      location.assign(reply.url);
      return;
    }
    form.elements.credential.value = JSON.stringify(await run(await reply.json()));
    form.action = "/passkey/finish";
    form.submit();
  } catch (error) {
    const explanation = explanations[error.name] ?? "This browser cannot make one here, or the demo has stopped.";
    statusLine.textContent = `No passkey was used. ${explanation}`;
    busy = false;
  }
}

// Back can restore this page from memory after its login has finished, so ask the server how things stand.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.getElementById("create-passkey").onclick = () =>
  form.reportValidity() &&
  ceremony("create", (options) =>
    navigator.credentials.create({ publicKey: PublicKeyCredential.parseCreationOptionsFromJSON(options) }));

document.getElementById("use-passkey").onclick = () =>
  ceremony("get", (options) =>
    navigator.credentials.get({ publicKey: PublicKeyCredential.parseRequestOptionsFromJSON(options) }));
