package source

import (
	"errors"
	"os"
	"path/filepath"
)

// pendingWrite is new content in a temporary file beside its target. The caller holds the directory's lock.
type pendingWrite struct {
	path, tempPath string
	content        []byte
	// isInPlace is set if a rename would break hard links or change the owner.
	isInPlace bool
}

// prepareWrite writes content to a temporary file that has the owner and mode of the file at path.
func prepareWrite(path string, content []byte) (*pendingWrite, error) {
	if err := CheckWritable(path); err != nil {
		return nil, err
	}
	write := &pendingWrite{
		path:     path,
		tempPath: filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".willapply"),
		content:  content,
	}
	write.removeTempFile() // Under the lock, an existing one is from a killed run.
	file, err := os.OpenFile(write.tempPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return nil, err
	}
	if info, statErr := os.Stat(path); statErr == nil {
		write.isInPlace = hasHardLinks(path, info) || copyOwner(file, info) != nil
		err = file.Chmod(info.Mode()) // After copyOwner, which clears the setuid and setgid bits.
	}
	if err == nil {
		_, err = file.Write(content)
	}
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		write.removeTempFile()
		return nil, err
	}
	return write, nil
}

func (w *pendingWrite) removeTempFile() {
	_ = os.Remove(w.tempPath) // It does not exist after a rename, and the next write removes it otherwise.
}

// commit gives the target its new content.
func (w *pendingWrite) commit() error {
	if !w.isInPlace {
		return os.Rename(w.tempPath, w.path)
	}
	file, err := os.OpenFile(w.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(overwriteFile(file, w.content), file.Sync(), file.Close())
}

// overwriteFile extends file before it overwrites any byte, so a full disk leaves the old content.
func overwriteFile(file *os.File, content []byte) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	overlap := min(info.Size(), int64(len(content)))
	if _, err := file.WriteAt(content[overlap:], overlap); err != nil {
		return errors.Join(err, file.Truncate(info.Size()))
	}
	if _, err := file.WriteAt(content[:overlap], 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(content)))
}
