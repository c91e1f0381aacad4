"""Every printed sentence, by language, and the sandbox that users' own run in."""
