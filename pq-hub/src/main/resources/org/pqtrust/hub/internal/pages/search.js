// Searches as the user types, by fetching the page that the search button would open.
const search = document.getElementById('search');
let timer;
let latest = 0;
search.q.addEventListener('input', () => {
  clearTimeout(timer);
  const mine = ++latest;
  timer = setTimeout(async () => {
    const url = '/choose?' + new URLSearchParams(new FormData(search));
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
