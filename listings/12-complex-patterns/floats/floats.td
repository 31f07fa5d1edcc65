include "toy12.td"

// FLW and FSW go here.
