-- Edits the reversed-table example in Neovim, without saving.
local function wait_until(description, predicate)
  local is_met = vim.wait(20000, predicate, 10)
  assert(is_met, 'timeout waiting for ' .. description .. ': ' .. vim.inspect(vim.diagnostic.get()))
end

local function get_errors(buffer)
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end

-- Closes the floating window and returns its text, or '' if there is none.
local function close_popup()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
      vim.api.nvim_win_close(window, true)
      return table.concat(lines, '\n')
    end
  end
  return ''
end

local function assert_popup(keys, expected)
  vim.cmd.normal(vim.keycode(keys))
  local actual = ''
  wait_until('the popup for ' .. keys, function()
    actual = close_popup()
    return actual ~= ''
  end)
  assert(actual:find(expected, 1, true), actual)
end

vim.cmd.edit('main.tf')
local pool_buffer = vim.fn.bufadd('modules/pool/main.tf')
wait_until('an error in a file that is not open', function() return #get_errors(pool_buffer) == 1 end)
vim.cmd('%s/GCE_METADATA/GKE_METADATA/')
wait_until('no error', function() return #get_errors(pool_buffer) == 0 end)
vim.cmd('%s/GKE_METADATA/GCE_METADATA/')
wait_until('the same error', function() return #get_errors(pool_buffer) == 1 end)

vim.cmd.buffer(pool_buffer)
vim.cmd([[%s/{ GKE/{ "😀" = "GKE_METADATA", GKE/]])
local function get_map_line() return vim.api.nvim_buf_get_lines(pool_buffer, 10, 11, true)[1] end
wait_until('an error on the value', function()
  local diagnostic = get_errors(pool_buffer)[1]
  return diagnostic and get_map_line():sub(diagnostic.col + 1, diagnostic.end_col) == '"EXPOSE"'
end)
local diagnostic = get_errors(pool_buffer)[1]
local key_location = diagnostic.user_data.lsp.relatedInformation[1].location
assert(key_location.uri == vim.uri_from_bufnr(vim.fn.bufnr('^main.tf')), vim.inspect(key_location))
assert(key_location.range.start.line == 21, vim.inspect(key_location))

vim.fn.search('local.mode')
assert_popup('K', 'local.mode = "EXPOSE"')
vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
assert_popup('<C-w>d', 'selects the entry')

vim.ui.select = function(actions, _, on_choice) on_choice(actions[1]) end
vim.cmd.normal('gra')
wait_until('the fix', function()
  local is_swapped = get_map_line():find('GKE_METADATA", EXPOSE = "GCE_METADATA" }', 1, true) ~= nil
  return is_swapped and #get_errors(pool_buffer) == 0
end)

local exit_status
local client = vim.lsp.get_clients({ name = 'willapply' })[1]
table.insert(client._on_exit_cbs, function(code) exit_status = code end)
client:stop()
wait_until('the server to exit', function() return exit_status ~= nil end)
assert(exit_status == 0, exit_status)
print('all passed')
