package wire

import (
	"fmt"
	"time"
)

// A time's zone is compared by address, so only the two that every program has can be sent.
func init() {
	store := func(zone *time.Location) (local bool, err error) {
		if zone != time.Local && zone != time.UTC {
			return false, fmt.Errorf("the time zone %v cannot be sent; keep the time in UTC", zone)
		}
		return zone == time.Local, nil
	}
	restore := func(local bool) (*time.Location, error) {
		if local {
			return time.Local, nil
		}
		return time.UTC, nil
	}
	Add(Standard, store, restore)
}
