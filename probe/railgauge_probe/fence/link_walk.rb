# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Finds a real path name by name, since JRuby's methods stop at a link to nowhere, and take `..` as text.
    module LinkWalk
      MOST_LINKS = 40

      # As WriteRules.real_path.
      def self.real_path(path, follow)
        start = path.start_with?("/") ? "/" : Dir.pwd
        real = walk(start, path.split("/"), follow, MOST_LINKS)
        real && real.b
      end

      def self.walk(folder, names, follow, links_left)
        return folder if names.empty?
        return unless File.directory?(folder)

        name, *rest = names
        return walk(folder, rest, follow, links_left) if name.empty? || name == "."
        return walk(File.dirname(folder), rest, follow, links_left) if name == ".."

        entry = File.join(folder, name)
        followed = (follow || rest.any?) && File.symlink?(entry)
        return walk(entry, rest, follow, links_left) unless followed
        return if links_left.zero?

        target = File.readlink(entry)
        walk(target.start_with?("/") ? "/" : folder, target.split("/") + rest, follow, links_left - 1)
      end
      private_class_method :walk
    end
  end
end
