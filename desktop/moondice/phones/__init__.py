"""The players' phones: a second front end over the host, with no rule and no Qt."""
