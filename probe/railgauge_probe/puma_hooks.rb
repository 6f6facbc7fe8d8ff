# frozen_string_literal: true

module RailgaugeProbe
  # Reads the app's own config/puma.rb for its hooks alone. They are part of how the app runs, while its addresses,
  # pid files, plugins and sizes would clash with the user's real server or with the experiment.
  class PumaHooks
    HOOK = /\A(on_|before_|after_|out_of_band\z)/

    def self.adopt(dsl, environment)
      path = ["config/puma/#{environment}.rb", "config/puma.rb"].find { |candidate| File.file?(candidate) }
      return unless path

      source = File.open(path, "r:BOM|UTF-8", &:read)
      hooks = new(dsl)
      hooks.instance_eval(source, File.expand_path(path), 1)
      hooks.enter_mode((RailgaugeProbe.setting("workers").to_i > 0) ? :cluster : :single)
    rescue StandardError, ScriptError => error
      Record.announce("puma_config_failed", "errors" => Failure.chain(error))
    end

    def initialize(dsl)
      @dsl = dsl
      @options = {}
      @mode_blocks = {cluster: [], single: []}
    end

    # Puma 8 keeps these two kinds of block until it has read the file, and then runs those of the mode that it is in.
    def cluster(&block)
      @mode_blocks[:cluster] << block
    end

    def single(&block)
      @mode_blocks[:single] << block
    end

    def enter_mode(mode)
      @mode_blocks[mode].each(&:call)
    end

    def inject(&block)
      instance_eval(&block)
    end

    def method_missing(name, *arguments, &block)
      @dsl.send(name, *arguments, &block) if block && HOOK =~ name.to_s && @dsl.respond_to?(name)
    end

    def respond_to_missing?(name, _private)
      @dsl.respond_to?(name)
    end
  end
end
