-- `kinecue lsp` in Neovim, set up by the manual's lines, in a project that `kinecue init` wrote.
-- tools/scripts/editors.sh runs it from that project's folder.
local function expect(found, wanted)
  assert(vim.deep_equal(found, wanted), ('expected %s, found %s'):format(vim.inspect(wanted), vim.inspect(found)))
end

local function eventually(read, wanted)
  vim.wait(20000, function() return vim.deep_equal(read(), wanted) end, 10)
  expect(read(), wanted)
end

local function codes()
  return vim.tbl_map(function(diagnostic) return diagnostic.code end, vim.diagnostic.get())
end

local function open(name)
  vim.cmd('edit ' .. name)
  eventually(function() return vim.lsp.buf.server_ready() and #vim.lsp.buf_get_clients() end, 1)
end

local function append(line) vim.fn.append(vim.fn.line('$'), line) end

--- Puts the cursor on the last letter of the first match.
local function go_to(pattern)
  vim.cmd('normal! gg')
  assert(vim.fn.search(pattern, 'ce') ~= 0, pattern .. ' is not in the file')
end

local function text_of(name) return table.concat(vim.fn.getbufline(name, 1, '$'), '\n') end

local tests = {}
local function test(name, body) table.insert(tests, {name = name, body = body}) end

test('a misspelt ease is marked before it is saved, and the quick fix mends it', function()
  open('data/tweens.yaml')
  append('  hop: {description: 😀火, to: {scale: 2}, ease: bounce_ot}')
  eventually(codes, {'unknown-name'})
  local diagnostic = vim.diagnostic.get()[1]
  expect(vim.fn.getline('$'):sub(diagnostic.col + 1, diagnostic.end_col), 'bounce_ot')

  go_to('bounce_ot')
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  eventually(function() return vim.fn.getline('$') end, '  hop: {description: 😀火, to: {scale: 2}, ease: bounce_out}')
  eventually(codes, {})
end)

test('a tween is completed in a line that does not parse yet', function()
  append('  again: {description: 😀, play: bre')
  eventually(codes, {'syntax'})
  local params = vim.lsp.util.make_position_params()
  params.position = {line = vim.fn.line('$') - 1, character = select(2, vim.str_utfindex(vim.fn.getline('$')))}
  local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', params, 20000))
  vim.lsp.util.apply_text_edits({answer.result.items[1].textEdit}, vim.fn.bufnr(), 'utf-16')
  expect(vim.fn.getline('$'), '  again: {description: 😀, play: breathe')
  vim.fn.setline('$', vim.fn.getline('$') .. '}')
  eventually(codes, {})
end)

test("hover shows a tween's length", function()
  open('data/machines.yaml')
  go_to('play: burst')
  vim.lsp.buf.hover()
  eventually(function()
    local window = vim.b.lsp_floating_preview
    return window and vim.api.nvim_buf_get_lines(vim.fn.winbufnr(window), 0, 1, false)[1]
  end, 'burst_open: tween, 0.65 s')
end)

test('go to definition opens the table at the row', function()
  go_to('spawn: coi')
  vim.lsp.buf.definition()
  eventually(function() return {vim.fn.expand('%:t'), vim.fn.expand('<cword>')} end, {'effects.csv', 'coins'})
end)

test('the outline and the references fill their lists', function()
  open('data/machines.yaml')
  vim.lsp.buf.document_symbol()
  local function listed(read) return function() return vim.tbl_map(read, vim.fn.getqflist()) end end
  eventually(listed(function(item) return item.text:match('%S+$') end), {'chest', 'closed', 'opening', 'open'})
  vim.cmd('cclose')
  go_to('play: breathe')
  vim.lsp.buf.references()
  eventually(listed(function(item) return vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':t') end),
    {'machines.yaml', 'tweens.yaml', 'tweens.yaml'})
  vim.cmd('cclose')
end)

test('a rename reaches the other files, and the tests of the data still pass', function()
  go_to('to: opening')
  vim.lsp.buf.rename('unlocking')
  eventually(function() return text_of('data/machines.yaml'):find('opening') end, nil)
  go_to('play: burst')
  vim.lsp.buf.rename('fling')
  eventually(function() return text_of('data/tweens.yaml'):find('fling:') ~= nil end, true)
  vim.cmd('silent wall')
  local output = vim.fn.system({'kinecue', 'test', 'data'})
  assert(vim.v.shell_error == 0, output)
end)

test('a table that another program saves is checked again', function()
  vim.fn.writefile({'id,file_path', 'coins,fx/again'}, 'data/more.csv')
  eventually(codes, {'duplicate-name'})
  vim.fn.delete('data/more.csv')
  eventually(codes, {})
end)

test('the server ends when it is told to', function()
  local client = vim.lsp.get_active_clients()[1]
  client.stop()
  eventually(client.is_stopped, true)
end)

-- Each goes on from the last.
for _, each in ipairs(tests) do
  local passed, reason = pcall(each.body)
  io.stdout:write(passed and 'ok    ' or 'FAIL  ', each.name, '\n')
  if not passed then
    io.stdout:write(reason, '\n')
    vim.cmd('cquit 1')
  end
end
vim.cmd('qall!')
