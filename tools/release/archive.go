package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"time"
)

// modificationTime is the time of every archive member, which makes archives reproducible.
var modificationTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// encodeTarGzip returns a compressed tar archive with members in directory.
func encodeTarGzip(directory string, members []archiveMember) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	for _, member := range members {
		header := &tar.Header{
			Name:    directory + "/" + member.name,
			Mode:    int64(member.mode),
			Size:    int64(len(member.content)),
			ModTime: modificationTime,
		}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(member.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return archive.Bytes(), err
}

// encodeZip returns a zip archive with members in directory.
func encodeZip(directory string, members []archiveMember) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, member := range members {
		header := &zip.FileHeader{Name: directory + "/" + member.name, Method: zip.Deflate, Modified: modificationTime}
		header.SetMode(member.mode)
		memberWriter, err := writer.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := memberWriter.Write(member.content); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}
