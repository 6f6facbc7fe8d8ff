# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Has the probe judge every change to a file, where the kernel cannot.
    module Files
      if RailgaugeProbe.setting("guard") == "probe"
        require_relative "../fence/file_judge"
        Fence::FileJudge.install

        # It opens its file in C, and has no class body to tell of its loading.
        Guards.watch_requires(/zlib/) if Jit.bears_tracing?
        Guards.wrap("Zlib::GzipWriter", :open, singleton: true) do |original, arguments, block|
          Fence::PathCheck.open(arguments.first, Fence::OpenMode::REPLACING)
          original.call(*arguments, &block)
        end

        if RUBY_ENGINE == "jruby"
          Guards.wrap("Tempfile", :initialize) do |original, arguments, block|
            check_temporary_folder(arguments)
            original.call(*arguments, &block)
          end
        end
      end

      # JRuby's Tempfile chooses its name in Java, too late for the ledger of /tmp, so TMPDIR stands in for that folder.
      def self.check_temporary_folder(arguments)
        folder = Fence::PathCheck.real_path(arguments[1], true)
        return unless folder
        return Fence::PathCheck.change(folder, true) unless Fence::WriteRules.shared_temp?(folder)

        arguments[1] = RailgaugeProbe.setting("temporary_folder")
      end
    end
  end
end
