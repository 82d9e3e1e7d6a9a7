tags: [zh, zho, chi, cmn, yue, chinese, 中文]
script: "[\u3400-\u9fff]"
grammar: >-
  我 你 的 了 吗 呢 吧 啊 是 有 没 不 别 要 想 买 卖 加 来 帮 给 把 请 这 那 哪 什 么 怎 多 少 几 钱 个 两 和 还 能 可 以 在 删 去 掉 换 改
