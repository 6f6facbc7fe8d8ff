# frozen_string_literal: true

module RailgaugeProbe
  # Books a boot's time and memory to the gem whose file is loading, or to the initializer that is running.
  module Loading
    # Seconds without the GC's and other processes', resident bytes, and objects allocated.
    NOTHING = [0.0, 0, 0].freeze
    GEM_FOLDER = %r{/gems/([^/]+?)-\h[^/]*/|/(bundler)[/.]}
    # A file or an initializer that is under way, with what the gems and initializers within it have spent.
    Span = Struct.new(:start, :in_all, :in_initializers)

    # Each is put in front of a class of Rails.
    module AroundInitializer
      def run(*)
        Loading.initializer(name.to_s, block.source_location) { super }
      end
    end

    module AroundInitializerFile
      private

      def load_config_initializer(file)
        Loading.initializer(Loading.short(file.to_s), [file.to_s, 1]) { super }
      end
    end

    class << self
      def start
        @root = "#{RailgaugeProbe.setting("root")}/"
        @thread = Thread.current
        @open = []
        @gems = Hash.new(NOTHING)
        @initializers = Hash.new(NOTHING)
        @page_bytes = Platform.page_bytes
        @at_start = reading
        # Bundler puts RubyGems' copy of the original back, and Bootsnap and Zeitwerk wrap whatever they find.
        wrap(Kernel, Kernel.private_method_defined?(:gem_original_require) ? :gem_original_require : :require)
        wrap(Kernel.singleton_class, :require)
      end

      def stop
        @thread = nil
        {
          "loading" => {
            "total" => minus(reading, @at_start),
            "gems" => @gems.map { |name, costs| [name, nil, nil, *costs] },
            "initializers" => @initializers.map { |key, costs| [*key, *costs] },
            "sees_memory" => !@page_bytes.nil?
          }
        }
      end

      # Which file it was is known only afterwards. One of Ruby's own library counts for whatever asked for it.
      def file
        return yield unless Thread.current.equal?(@thread)

        loaded = false
        within_span(->(span, spent) { book_file(span, spent, loaded && $LOADED_FEATURES.last) }) { loaded = yield }
      end

      def initializer(name, place, &block)
        return yield unless Thread.current.equal?(@thread)

        file, line = place
        within_span(->(span, spent) { book_initializer(span, spent, [name, short(file.to_s), line]) }, &block)
      end

      def short(path)
        path.sub(@root, "")
      end

      private

      def wrap(owner, name)
        original = owner.instance_method(name)
        hidden = owner.private_method_defined?(name)
        owner.send(:remove_method, name)
        owner.send(:define_method, name) { |path| Loading.file { original.bind(self).call(path) } }
        owner.send(:private, name) if hidden
      end

      def within_span(book)
        @open << Span.new(reading, NOTHING, NOTHING)
        begin
          yield
        ensure
          span = @open.pop
          book.call(span, minus(reading, span.start))
        end
      end

      def book_file(span, spent, path)
        watch_rails(path) if path
        owner = owner_of(path) if path
        @gems[owner] = plus(@gems[owner], minus(spent, span.in_all)) if owner
        pass_on(owner ? spent : span.in_all, span.in_initializers)
      end

      # With the files that it loads, since those are what it costs.
      def book_initializer(span, spent, key)
        @initializers[key] = plus(@initializers[key], minus(spent, span.in_initializers))
        pass_on(spent, spent)
      end

      def pass_on(in_all, in_initializers)
        outer = @open.last
        return unless outer

        outer.in_all = plus(outer.in_all, in_all)
        outer.in_initializers = plus(outer.in_initializers, in_initializers)
      end

      def watch_rails(path)
        if path.end_with?("/rails/initializable.rb")
          ::Rails::Initializable::Initializer.send(:prepend, AroundInitializer)
        elsif path.end_with?("/rails/engine.rb")
          ::Rails::Engine.send(:prepend, AroundInitializerFile)
        end
      end

      # The app's own files count by their folders, such as "app/models/".
      def owner_of(path)
        gem = gem_with(path) || path.scan(GEM_FOLDER).flatten.compact.last
        gem || ("#{File.dirname(short(path)).split("/").first(2).join("/")}/" if path.start_with?(@root))
      end

      # A gem's folder may be the app's own, and then tells nothing.
      def gem_with(path)
        specs = defined?(::Gem) ? ::Gem.loaded_specs : {}
        unless @spec_count == specs.size
          @spec_count = specs.size
          @folders = specs.values.flat_map { |spec| folders_of(spec).map { |folder| ["#{folder}/", spec.name] } }
        end
        _folder, name = @folders.find { |folder, _name| path.start_with?(folder) && folder != @root }
        name
      end

      def folders_of(spec)
        [spec.full_gem_path, (spec.extension_dir if spec.respond_to?(:extension_dir))].compact
      end

      def reading
        seconds = Clock.now - Collector.gc_seconds.to_f - Platform.queued_seconds
        [seconds, Platform.resident_pages * @page_bytes.to_i, GC.stat(:total_allocated_objects)]
      end

      def plus(one, other)
        one.zip(other).map { |first, second| first + second }
      end

      def minus(one, other)
        one.zip(other).map { |first, second| first - second }
      end
    end
  end
end
