package wire

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// reference sets a reference to what a block holds.
func (d *Decoder) reference(o *op, from int, to unsafe.Pointer) error {
	number, b, err := d.blockAt(from)
	if err != nil {
		return err
	}
	isValue := o.form != nil && o.plan.Kind != reflect.Pointer
	switch {
	case number == 0 && isValue:
		return o.form.restore(o.plan.Type, to, nil)
	case number == 0:
		if *(*unsafe.Pointer)(to) != nil {
			o.valueAt(to).SetZero()
		}
		return nil
	case (b.role == storedForm) != (o.form != nil) || b.count != 1 && (isValue || o.plan.Kind != reflect.Slice && o.plan.Kind != reflect.Map):
		return damaged("it has something else in place of a %v", o.plan.Type)
	}

	read := &d.read[number]
	if read.as != nil {
		return d.share(o, read, b, to)
	}
	read.as = o.plan.Type
	read.unshared = d.unshared
	switch {
	case o.form != nil:
		err = d.restored(o, b, to)
		if !isValue {
			read.address = *(*unsafe.Pointer)(to)
		}
		return err
	case b.role == placeOutside:
		return d.place(o, read, b, to)
	case o.plan.Kind == reflect.Interface:
		return d.boxed(o, b, to)
	case o.plan.Kind == reflect.Map:
		return d.entries(o, read, b, to)
	case o.target == nil || o.plan.Kind == reflect.Pointer && plan.IsKept(o.plan.Type):
		return damaged("it has the insides of a %v, which are never sent", o.plan.Type)
	}

	read.address, err = d.Make(o.target, b.count)
	if err != nil {
		return err
	}
	setReference(o, to, read.address, b.count)
	if o.element == nil || o.element.schema != b.schema {
		o.element, err = d.programFor(b.schema, o.target)
	}
	if err != nil {
		return err
	}
	err = d.nested(o.element, b, read.address)
	if o.plan.Kind == reflect.Slice {
		return inElement(err)
	}
	return err
}

func setReference(o *op, to, address unsafe.Pointer, count int) {
	if o.plan.Kind == reflect.Slice {
		*(*sliceHeader)(to) = sliceHeader{address, count, count}
	} else {
		*(*unsafe.Pointer)(to) = address
	}
}

// share sets a reference to a block that has been read already.
func (d *Decoder) share(o *op, read *readBlock, b *block, to unsafe.Pointer) error {
	if read.as != o.plan.Type || read.address == nil {
		return damaged("it has a %v in place of a %v", read.as, o.plan.Type)
	}
	if (d.unshared || read.unshared) && b.role == plainValues && b.count > 0 {
		return damaged("it shares a %v that it must own", o.plan.Type)
	}
	if b.role == placeOutside && read.owner != o.owner {
		return d.place(o, read, b, to) // What a place may lead to depends on the owner.
	}
	setReference(o, to, read.address, b.count)
	return nil
}

// one reads a block of one value into new memory.
func (d *Decoder) one(b *block, p *plan.Plan) (unsafe.Pointer, error) {
	at, err := d.Make(p, 1)
	if err != nil {
		return nil, err
	}
	return at, d.fill(b, p, at)
}

func (d *Decoder) restored(o *op, b *block, to unsafe.Pointer) error {
	stored, err := d.one(b, o.target)
	if err != nil {
		return err
	}
	return o.form.restore(o.plan.Type, to, stored)
}

func (d *Decoder) place(o *op, read *readBlock, b *block, to unsafe.Pointer) error {
	if o.plan.Kind != reflect.Pointer {
		return damaged("it has something else in place of a %v", o.plan.Type)
	}
	place, err := d.placeIn(b)
	if err != nil {
		return err
	}
	read.owner = o.owner
	read.address, err = d.find(place, o.plan.Type, o.owner)
	*(*unsafe.Pointer)(to) = read.address
	return err
}

func (d *Decoder) placeIn(b *block) (place Place, err error) {
	err = d.fill(b, placePlan, unsafe.Pointer(&place))
	return place, err
}

func (d *Decoder) boxed(o *op, b *block, to unsafe.Pointer) error {
	t := d.types.Named(b.schema.name)
	if t == nil {
		return fmt.Errorf("it holds a %s, which this program does not know; give that type to systems.WithType", b.schema.name)
	}
	if !t.AssignableTo(o.plan.Type) {
		return fmt.Errorf("it holds a %v, which is no %v", t, o.plan.Type)
	}
	value, err := d.one(b, plan.Of(t))
	if err == nil {
		o.valueAt(to).Set(reflect.NewAt(t, value).Elem())
	}
	return err
}

func (d *Decoder) entries(o *op, read *readBlock, b *block, to unsafe.Pointer) error {
	if err := d.Spend(int64(b.count) * mapEntryBytes); err != nil {
		return err
	}
	entries, err := d.Make(o.target, b.count)
	if err != nil {
		return err
	}
	m := reflect.MakeMapWithSize(o.plan.Type, b.count)
	o.valueAt(to).Set(m)
	read.address = m.UnsafePointer()
	if err := d.fill(b, o.target, entries); err != nil {
		return inElement(err)
	}
	for i := range uintptr(b.count) {
		entry := reflect.NewAt(o.target.Type, unsafe.Add(entries, i*o.target.Size)).Elem()
		if !entry.Field(0).Comparable() {
			return damaged("a map has a key that cannot be compared")
		}
		m.SetMapIndex(entry.Field(0), entry.Field(1))
	}
	return nil
}
