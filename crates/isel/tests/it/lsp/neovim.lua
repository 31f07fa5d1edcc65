-- Does what a person would do in ops.td. An error makes Neovim exit with 1.

local function eventually(what, holds)
  assert(vim.wait(120000, holds, 20), 'never happened: ' .. what)
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'c') > 0, text)
end

local function shown_hover()
  local window = vim.b.lsp_floating_preview
  if not (window and vim.api.nvim_win_is_valid(window)) then return '' end
  return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), '\n')
end

vim.cmd.edit('ops.td')
go_to('Pat<(ineg')
eventually('the first load', function()
  local client = vim.lsp.get_clients({ name = 'isel', bufnr = 0 })[1]
  local place = vim.lsp.util.make_position_params(0, 'utf-16')
  local reply = client and client:request_sync('textDocument/hover', place, 120000, 0)
  return reply ~= nil and reply.result ~= nil
end)
vim.lsp.buf.hover()
eventually('a hover with a rank', function() return shown_hover():find('pattern of rank') ~= nil end)

vim.cmd([[%s/(NEGw /\/* 😀 *\/ (NEGx /]])
eventually('an error', function() return #vim.diagnostic.get(0) == 1 end)
local found = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
assert(found.code == 'unknown-name' and marked[1] == 'NEGx', vim.inspect(found))
vim.cmd('%s/NEGx/NEGw/')
eventually('the error to go', function() return #vim.diagnostic.get(0) == 0 end)

go_to('ADDrr')
local uses
vim.lsp.buf.references({ includeDeclaration = false }, { on_list = function(list) uses = list.items end })
eventually('references', function() return uses ~= nil end)
assert(#uses == 2 and uses[1].text:find('!cast'), vim.inspect(uses))

go_to('Binary')
vim.lsp.buf.definition()
eventually('a jump', function() return vim.fn.expand('%:t') == 'base.td' end)
assert(vim.fn.expand('<cword>') == 'Binary' and vim.fn.line('.') == 7)
print('all done')
