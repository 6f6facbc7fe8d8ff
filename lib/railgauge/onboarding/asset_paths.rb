# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The paths that are served without the app's own code.
    module AssetPaths
      FOLDER = %r{\A/(assets|packs|vite[\w-]*|cable|rails/active_storage|mini-profiler-resources)(/|\z)}i #: Regexp
      FILE = /\.(m?js|css|map|png|jpe?g|gif|svg|ico|webp|avif|woff2?|ttf|otf|eot|mp[34]|webm|webmanifest)\z/i #: Regexp
    end
  end
end
