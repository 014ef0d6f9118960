// Package link carries packets between two players. A packet may be late or lost, but no call waits.
package link

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync/atomic"
)

const (
	// MaxPacket fits any network's frames. A longer packet is dropped.
	MaxPacket = 1200
	// MaxWaiting is how many packets may wait to be received. More are dropped.
	MaxWaiting = 256
)

// Link is one end of a connection.
type Link interface {
	// Send may keep the packet.
	Send(packet []byte)
	// Receive returns the next packet that has arrived, or nil.
	Receive() []byte
}

// UDP is a link over a socket. It hears one address only.
type UDP struct {
	socket  *net.UDPConn
	peer    atomic.Pointer[netip.AddrPort]
	arrived chan []byte
	dialled bool
}

// Listen opens the host's end. Its peer is the first address that sends the greeting.
func Listen(address string, greeting []byte) (*UDP, error) {
	socket, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot host at %s; try another address or port: %w", address, err)
	}
	u := &UDP{socket: socket.(*net.UDPConn), arrived: make(chan []byte, MaxWaiting)}
	go u.read(greeting)
	return u, nil
}

// Dial opens the guest's end. It succeeds whether or not a host is there.
func Dial(address string) (*UDP, error) {
	socket, err := net.Dial("udp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot join %s: %w", address, err)
	}
	u := &UDP{socket: socket.(*net.UDPConn), arrived: make(chan []byte, MaxWaiting), dialled: true}
	go u.read(nil)
	return u, nil
}

// Address returns where this end listens.
func (u *UDP) Address() string { return u.socket.LocalAddr().String() }

// Close frees the port.
func (u *UDP) Close() { u.socket.Close() }

// Send implements Link. A packet that cannot be sent is one more that is lost.
func (u *UDP) Send(packet []byte) {
	if u.dialled {
		u.socket.Write(packet)
	} else if peer := u.peer.Load(); peer != nil {
		u.socket.WriteToUDPAddrPort(packet, *peer)
	}
}

// Receive implements Link.
func (u *UDP) Receive() []byte {
	select {
	case packet := <-u.arrived:
		return packet
	default:
		return nil
	}
}

func (u *UDP) read(greeting []byte) {
	buffer := make([]byte, MaxPacket+1)
	for {
		n, from, err := u.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		// Other errors only say that an earlier packet found nobody.
		if err != nil || n == 0 || n > MaxPacket {
			continue
		}
		if u.peer.Load() == nil && bytes.Equal(buffer[:n], greeting) {
			u.peer.Store(new(from))
		}
		if !u.hears(from) {
			continue
		}
		select {
		case u.arrived <- bytes.Clone(buffer[:n]):
		default:
		}
	}
}

// hears need not look at the sender for a dialled socket, which the system filters.
func (u *UDP) hears(from netip.AddrPort) bool {
	peer := u.peer.Load()
	return u.dialled || peer != nil && *peer == from
}
