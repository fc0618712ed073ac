// A page that answers a POST, such as a form with an error or a preview, is one that a browser will not go Back to:
// it shows an error page, or offers to send the form again. Its history entry becomes a GET of the form's own page.

if (document.body.hasAttribute("data-posted")) {
  const formPage = document.referrer.startsWith(`${location.origin}/`) ? document.referrer : location.href;
  if (formPage !== location.href) {
    for (const form of document.querySelectorAll("form:not([action])")) form.setAttribute("action", location.href);
  }
  history.replaceState(null, "", formPage);
}
