package fakeack

import (
	"net/http"
	"slices"
	"strconv"
)

// generateID returns a unique ID that starts with prefix.
func (r apiRequest) generateID(prefix string) string {
	r.api.lastID++
	return prefix + strconv.Itoa(r.api.lastID)
}

// newNotFoundError returns the error for an ID parameter that identifies no object.
func newNotFoundError(parameter string) apiError {
	return apiError{http.StatusNotFound, "Invalid" + parameter + ".NotFound", "Specified " + parameter + " is not found."}
}

type identifiable interface{ id() string }

func (v VPC) id() string        { return v.ID }
func (v VSwitch) id() string    { return v.ID }
func (g NATGateway) id() string { return g.ID }
func (e EIP) id() string        { return e.ID }
func (e SNATEntry) id() string  { return e.ID }
func (c Cluster) id() string    { return c.ID }

// findByID returns a pointer to the element of objects with id, or nil if there is none.
func findByID[T identifiable](objects []T, id string) *T {
	if index := slices.IndexFunc(objects, func(object T) bool { return object.id() == id }); index >= 0 {
		return &objects[index]
	}
	return nil
}

// deleteObject deletes the element of objects whose ID is in idParameter, and returns the response.
func (r apiRequest) deleteObject[T identifiable](objects *[]T, idParameter string) any {
	id := r.FormValue(idParameter)
	if findByID(*objects, id) == nil {
		return newNotFoundError(idParameter)
	}
	*objects = slices.DeleteFunc(*objects, func(object T) bool { return object.id() == id })
	return jsonObject{}
}
