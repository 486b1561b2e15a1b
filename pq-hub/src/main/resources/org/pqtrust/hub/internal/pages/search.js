// Searches as the user types, by fetching the page that the search button would open.
const search = document.getElementById('search');
let timer;
let latest = 0;
search.q.addEventListener('input', () => {
  clearTimeout(timer);
  const mine = ++latest;
  timer = setTimeout(async () => {
    const fields = new URLSearchParams(new FormData(search));
    // Of an e-mail address, only the domain is needed. The rest stays out of the logs of servers.
    fields.set('q', search.q.value.replace(/.*@/, '@'));
    const url = '/choose?' + fields;
    const answer = await fetch(url);
    const page = new DOMParser().parseFromString(await answer.text(), 'text/html');
    if (mine !== latest) {
      return;
    }
    if (answer.ok) {
      for (const id of ['count', 'results']) {
        document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
      }
      history.replaceState(null, '', url);
    } else if (answer.status === 400) {
      // The login has expired, and the page says so.
      location.replace(url);
    }
  }, 150);
});
