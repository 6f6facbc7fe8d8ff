# frozen_string_literal: true

require "open3"

module Railgauge
  # Opens a page from disk in a browser that can resolve no name.
  module Chromium
    FLAGS = [
      "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND", "--enable-logging=stderr", "--virtual-time-budget=60000", "--dump-dom"
    ].freeze

    # Its main part, once it is drawn with nothing on the console.
    def browse(file, *flags, env: {})
      chromium = need("Chromium", System::Executable.find("chromium"))
      profile = "--user-data-dir=#{scratch}/browser"
      dom, log, = Open3.capture3(env, chromium, *FLAGS, *flags, profile, "file://#{file}")
      assert_empty log.lines.grep(/CONSOLE/)
      assert_includes dom, '<body data-drawn="true">'
      dom.force_encoding("UTF-8")[%r{<main>.*?</main>}m]
    end
  end
end
