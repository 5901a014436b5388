# These effects live in a workbook, under its own column names. Save it in a spreadsheet, and the game reloads.
tables:
  - file: world.xlsx
    sheet: World
    columns:
      id: Id
      name: Key
      file_path: "fx/{Prefab}"
      res_type: {from: Kind, values: {Particle: particles, Sprite: sprite}}
      repeat_count: Prewarm
      max_count: Max
      duration: {from: Life (ms), factor: 0.001}
      linger: {from: Fade (ms), factor: 0.001}
      tween: Motion
      sound: Sound
      volume: Volume
