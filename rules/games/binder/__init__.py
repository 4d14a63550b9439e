"""The genie binder: one genie, and the services that it can be made to do."""
