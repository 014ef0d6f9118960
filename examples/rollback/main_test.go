package main

func Example() {
	main()
	// Output:
	// without the shot: 1034 rocks, same hash: false
	// after rolling back 8 ticks: 1092 rocks, same hash: true
}
