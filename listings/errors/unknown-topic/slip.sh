isel explain PatFarg
