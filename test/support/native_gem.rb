# frozen_string_literal: true

module Railgauge
  # A gem with a C extension, whose `spin` allocates a number of objects that is compiled in.
  module NativeGem
    def native_gem(folder, count:, name: "spin")
      write("#{folder}/#{name}.gemspec", <<~RUBY)
        Gem::Specification.new("#{name}", "1.0") do |spec|
          spec.summary = spec.author = "Spins"
          spec.extensions = ["ext/#{name}/extconf.rb"]
        end
      RUBY
      write("#{folder}/ext/#{name}/extconf.rb", "require 'mkmf'\ncreate_makefile('#{name}/#{name}')\n")
      write("#{folder}/ext/#{name}/#{name}.c", <<~C)
        #include <ruby.h>
        static VALUE spin(VALUE self) { for (int i = 0; i < #{count}; i++) rb_ary_new(); return Qnil; }
        void Init_#{name}(void) { rb_define_global_function("#{name}", spin, 0); }
      C
      write("#{folder}/.gitignore", "*.so\n*.o\nMakefile\ntmp/\n")
      products = %W[lib/#{name}/#{name}.so ext/#{name}/#{name}.o ext/#{name}/Makefile]
      products.each { |path| write("#{folder}/#{path}", "stale") }
    end
  end
end
