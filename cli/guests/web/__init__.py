"""Guests who come by the page: server-sent events go down to the browser, and POSTs come up."""
