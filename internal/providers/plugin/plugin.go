// Package plugin is a client for provider binaries that implement plugin protocol 5 or 6.
// The provider runs without credentials, and with unreachable proxy and metadata addresses.
package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
)

const startTimeout = 30 * time.Second

var handshakeConfig = goplugin.HandshakeConfig{
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// Client is a connection to a provider process.
type Client struct {
	pluginClient    *goplugin.Client
	cmd             *exec.Cmd
	conn            *grpc.ClientConn
	protocolVersion int
	homeDirectory   string
}

// connectionPlugin is a goplugin.GRPCPlugin whose client is the plain gRPC connection.
type connectionPlugin struct {
	goplugin.NetRPCUnsupportedPlugin
}

func (connectionPlugin) GRPCServer(*goplugin.GRPCBroker, *grpc.Server) error {
	return errors.ErrUnsupported
}

func (connectionPlugin) GRPCClient(_ context.Context, _ *goplugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}

// Start runs the provider binary at path, with a new empty directory as its working and home directory.
// environ adds to and overrides the variables of NewIsolatedEnv. The caller must call Close.
func Start(path string, environ ...string) (*Client, error) {
	homeDirectory, err := os.MkdirTemp("", "willapply-")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path)
	cmd.Dir = homeDirectory
	cmd.Env = append(NewIsolatedEnv(homeDirectory), environ...)
	setParentDeathSignal(cmd)

	plugins := goplugin.PluginSet{"provider": connectionPlugin{}}
	pluginClient := goplugin.NewClient(&goplugin.ClientConfig{
		HandshakeConfig:  handshakeConfig,
		VersionedPlugins: map[int]goplugin.PluginSet{5: plugins, 6: plugins},
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC},
		Cmd:              cmd,
		SkipHostEnv:      true,
		StartTimeout:     startTimeout,
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off, Output: io.Discard}),
	})
	c := &Client{pluginClient: pluginClient, cmd: cmd, homeDirectory: homeDirectory}
	if err := c.openConnection(); err != nil {
		c.Close()
		firstLine, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("the provider did not start: %s", strings.TrimRight(firstLine, ": "))
	}
	return c, nil
}

// openConnection starts the process and negotiates the protocol version.
func (c *Client) openConnection() error {
	protocolClient, err := c.pluginClient.Client()
	if err != nil {
		return err
	}
	conn, err := protocolClient.Dispense("provider")
	if err != nil {
		return err
	}
	c.conn = conn.(*grpc.ClientConn)
	c.protocolVersion = c.pluginClient.NegotiatedVersion()
	return nil
}

// Close kills the provider process, which has no state to save, and removes its home directory.
func (c *Client) Close() {
	if c.cmd.Process != nil {
		_ = c.cmd.Process.Kill() // fails if the process has already exited
	}
	c.pluginClient.Kill()
	_ = os.RemoveAll(c.homeDirectory)
}

// NewIsolatedEnv returns process environment variables without credentials. The home and temporary
// directories are homeDirectory, and the proxy and metadata addresses are unreachable.
func NewIsolatedEnv(homeDirectory string) []string {
	// No process can listen on port 0.
	const unreachableProxy = "http://127.0.0.1:0"
	// Google's SDK retries a refused connection for several seconds, but fails immediately on an invalid port.
	const invalidAddress = "127.0.0.1:65536"
	return []string{
		"HOME=" + homeDirectory, "USERPROFILE=" + homeDirectory, "APPDATA=" + homeDirectory,
		"TMPDIR=" + homeDirectory, "TMP=" + homeDirectory, "TEMP=" + homeDirectory,
		"SYSTEMROOT=" + os.Getenv("SYSTEMROOT"),
		"HTTP_PROXY=" + unreachableProxy, "HTTPS_PROXY=" + unreachableProxy, "ALL_PROXY=" + unreachableProxy,
		"GCE_METADATA_HOST=" + invalidAddress, "GCE_METADATA_IP=" + invalidAddress,
		"AWS_EC2_METADATA_DISABLED=true", "ALIBABA_CLOUD_ECS_METADATA_DISABLED=true",
		"ARM_USE_MSI=false", "ARM_USE_CLI=false",
		"ARM_PROVIDER_ENHANCED_VALIDATION_LOCATIONS=false", "ARM_PROVIDER_ENHANCED_VALIDATION_RESOURCE_PROVIDERS=false",
		"CHECKPOINT_DISABLE=1", "TF_LOG_SDK=off", "TF_LOG_PROVIDER=off",
	}
}

// rpcMethod contains the names of one gRPC method in protocols 5 and 6.
type rpcMethod struct{ v5, v6 string }

// invokeMethod sends request and returns the encoded response.
func (c *Client) invokeMethod(ctx context.Context, method rpcMethod, request message) (message, error) {
	fullName := "/tfplugin5.Provider/" + method.v5
	if c.protocolVersion == 6 {
		fullName = "/tfplugin6.Provider/" + method.v6
	}
	var response message
	err := c.conn.Invoke(ctx, fullName, &request, &response,
		grpc.ForceCodec(rawCodec{}), grpc.MaxCallRecvMsgSize(math.MaxInt32))
	switch {
	case err == nil:
		return response, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("the provider did not respond to the %s call: %w", method.v6, ctx.Err())
	}
	return nil, fmt.Errorf("the provider crashed or rejected the %s call", method.v6)
}
