### A student's page.
