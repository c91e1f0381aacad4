"""A module for each command, named as it is. The command, the API and the web page all call these."""
