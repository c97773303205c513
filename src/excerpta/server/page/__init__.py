"""The routes under /page, which only the page calls. They may change in any release."""
